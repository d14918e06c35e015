import { useEffect, useEffectEvent } from 'react';

const TICK_MS = 100;

/** Calls `tick` ten times a second, with the time since the last call. */
export function useTicks(tick: (elapsedMs: number) => void, enabled = true): void {
  const onTick = useEffectEvent(tick);
  useEffect(() => {
    if (!enabled) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const now = performance.now();
      onTick(now - last);
      last = now;
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [enabled]);
}
