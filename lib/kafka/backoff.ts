/** In a run, no wait between two tries doubles past this. */
export const MAX_BACKOFF_MS = 1000;

/** How a run's clients retry connecting and metadata. KafkaJS's defaults depend on NODE_ENV, so all five are given. */
export const CONNECT_RETRY = {
  retries: 8,
  initialRetryTime: 50,
  multiplier: 2,
  factor: 0,
  maxRetryTime: MAX_BACKOFF_MS,
} as const;

/** The waits of so many retries, which double up to a cap. Jitter averages out. */
export function backoffTotalMs(retries: number, firstMs: number, capMs: number): number {
  const doubling = Math.min(retries, 40);
  const waits = Array.from({ length: doubling }, (_, index) => Math.min(firstMs * 2 ** index, capMs));
  return waits.reduce((sum, wait) => sum + wait, 0) + (retries - doubling) * (waits.at(-1) ?? 0);
}
