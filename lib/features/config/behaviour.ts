import type { ConsumerCheck, ProducerCheck } from './types';

export type CheckedClient = ProducerCheck | ConsumerCheck;

/** The value that each setting ends up with, wherever it comes from. */
export function valuesOf({ settings }: CheckedClient): Map<string, string | null> {
  return new Map(
    settings.map(({ name, value }) => [name, value?.toLowerCase().replace(/^-1$/, 'all') ?? null]),
  );
}

/** Equal for two clients that do the same. */
export function behaviourOf(client: CheckedClient): string {
  const runs = 'effective' in client ? [client.effective, client.byVersion] : [];
  return JSON.stringify([client.guarantee, runs[0] ? runs : [...valuesOf(client)].toSorted()]);
}
