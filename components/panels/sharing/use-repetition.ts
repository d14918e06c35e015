import { useCallback, useEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRepeats } from '@/components/panels/report/use-repeats';
import { repeatsAtOnce } from '@/components/state/repeats';
import type { RunView } from '@/lib/core/view/run-view';
import { type Repeated, repeatText } from '@/lib/features/keep/repeat';

interface Repetition {
  repeated: Repeated | undefined;
  note: string;
  whenRepeated(write: (repeated: Repeated) => string): Promise<string | undefined>;
}

/** A light run is repeated as the popover opens; any other once something with an `expect` is asked for. */
export function useRepetition(view: RunView | undefined): Repetition {
  const t = useTranslations();
  const { count, repeatAll } = useRepeats();
  const [known, setKnown] = useState<{ view: RunView; repeated: Repeated }>();
  const pending = useRef<{ view: RunView; result: Promise<Repeated | undefined> }>(undefined);
  const start = useCallback(
    (of: RunView): Promise<Repeated | undefined> => {
      if (pending.current?.view === of) return pending.current.result;
      const result = repeatAll([of]).then(([repeated] = []) => {
        if (pending.current?.result === result) pending.current = undefined;
        if (repeated) setKnown({ view: of, repeated });
        return repeated;
      });
      pending.current = { view: of, result };
      return result;
    },
    [repeatAll],
  );
  useEffect(() => {
    if (view && repeatsAtOnce(view)) void start(view);
  }, [view, start]);
  const repeated = known?.view === view ? known?.repeated : undefined;
  const idle = repeated ? repeatText(t, repeated) : t('keep.repeat.later');
  return {
    repeated,
    note: count === undefined ? idle : t('keep.repeat.running', { count }),
    whenRepeated: async (write) => {
      const again = view && (await start(view));
      return again && write(again);
    },
  };
}
