import type { Cancel, Clock } from '@/server/runtime/clock';

/**
 * Each idle KafkaJS connection asks for a negative delay again and again, to look for requests that a broker has
 * throttled (`scheduleCheckPendingRequests`). The embedded cluster throttles none, so that look can wait.
 */
const IDLE_LOOK_MS = 60_000;

interface Handle {
  cancel: Cancel;
}

/** As in Node, where no delay is under a millisecond. */
const delayOf = (ms = 1): number => (ms >= 1 ? Math.trunc(ms) : 1);

/** KafkaJS takes time and chance from the globals. Call this only in a thread that does nothing but simulate. */
export function replaceGlobals(clock: Clock, random: () => number): void {
  const clear = (handle?: Handle | null): void => handle?.cancel();
  Object.assign(globalThis, {
    setTimeout: (action: () => void, ms?: number): Handle => ({
      cancel: clock.after(Number(ms) < 0 ? IDLE_LOOK_MS : delayOf(ms), action),
    }),
    setInterval: (action: () => void, ms?: number): Handle => {
      const repeat = (): void => {
        handle.cancel = clock.after(delayOf(ms), repeat);
        action();
      };
      const handle = { cancel: clock.after(delayOf(ms), repeat) };
      return handle;
    },
    clearTimeout: clear,
    clearInterval: clear,
  });
  Date.now = () => clock.now();
  Math.random = random;
}
