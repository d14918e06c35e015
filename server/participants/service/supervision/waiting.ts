import type { RunContext } from '@/server/participants/participant';
import { sleep } from '@/server/runtime/clock';

const LOOK_AGAIN_MS = 10;

/** For conditions that time alone can make true. False if `limitMs` has passed first. It rejects once the run is over. */
export async function pollUntil(
  { runtime: { clock }, signal }: Pick<RunContext, 'runtime' | 'signal'>,
  holds: () => boolean,
  limitMs = Number.POSITIVE_INFINITY,
): Promise<boolean> {
  const deadline = clock.elapsed() + limitMs;
  for (signal.throwIfAborted(); !holds(); signal.throwIfAborted()) {
    if (clock.elapsed() > deadline) return false;
    await sleep(clock, LOOK_AGAIN_MS, signal);
  }
  return true;
}
