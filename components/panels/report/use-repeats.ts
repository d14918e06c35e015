import { useCallback, useEffect, useRef, useState } from 'react';
import { repeatRun } from '@/components/state/repeats';
import type { RunView } from '@/lib/core/view/run-view';
import type { Repeated } from '@/lib/features/keep/repeat';

export interface Repeats {
  /** The further runs that have ended. Undefined while none is under way. */
  count: number | undefined;
  /** Gives nothing if the component has left meanwhile, which cancels the runs. */
  repeatAll(views: RunView[]): Promise<Repeated[] | undefined>;
}

export function useRepeats(): Repeats {
  const [count, setCount] = useState<number>();
  const ending = useRef<AbortController>(undefined);
  useEffect(() => () => ending.current?.abort(), []);
  const repeatAll = useCallback(async (views: RunView[]): Promise<Repeated[] | undefined> => {
    ending.current?.abort();
    ending.current = new AbortController();
    const { signal } = ending.current;
    const onRun = (): void => setCount((before = 0) => before + 1);
    setCount(0);
    try {
      const repeated = await Promise.all(views.map((view) => repeatRun(view, { signal, onRun })));
      setCount(undefined);
      return repeated;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }, []);
  return { count, repeatAll };
}
