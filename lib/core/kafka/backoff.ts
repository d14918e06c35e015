/** In a run, no wait between two tries doubles past this. */
export const MAX_BACKOFF_MS = 1000;

/** How a run's clients retry connecting and metadata, and how long that lasts. */
export const CONNECT_RETRIES = 8;
export const CONNECT_BACKOFF_MS = 50;
export const CONNECT_PATIENCE_MS: number = backoffTotalMs(
  CONNECT_RETRIES,
  CONNECT_BACKOFF_MS,
  MAX_BACKOFF_MS,
);

/** The waits of so many retries, which double up to a cap. Jitter averages out. */
export function backoffTotalMs(retries: number, firstMs: number, capMs: number): number {
  const doubling = Math.min(retries, 40);
  const waits = Array.from({ length: doubling }, (_, index) => Math.min(firstMs * 2 ** index, capMs));
  return waits.reduce((sum, wait) => sum + wait, 0) + (retries - doubling) * (waits.at(-1) ?? 0);
}
