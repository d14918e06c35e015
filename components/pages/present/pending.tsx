import { clsx } from 'clsx';
import { LoaderCircle, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCellWords } from '@/components/panels/matrix/cell-words';
import { fillCells, isPending, useCells } from '@/components/state/cells';
import { useServer } from '@/components/state/connection';
import { Button } from '@/components/ui/button';
import type { Scenario } from '@/lib/core/scenario/types';
import { isDone } from '@/lib/features/matrix/wording';

/** Stands where runs have no verdict: they are under way, could not apply, or can be tried again. */
export function Pending({ scenarios }: { scenarios: Scenario[] }): ReactNode {
  const t = useTranslations();
  const { mayRun } = useServer();
  const cells = scenarios.map(useCells());
  const cell =
    cells.find((one) => one?.state === 'running') ??
    cells.find(isPending) ??
    cells.find((one) => !isDone(one)) ??
    cells[0];
  const { word, note, interrupted } = useCellWords(cell);
  const sending = cell?.state === 'running' && !interrupted;
  const why = cell?.state === 'not-judged' ? cell.message || t('lab.error.disconnected') : note;
  return (
    <div
      role="status"
      className="flex flex-1 flex-col items-center justify-center gap-2 text-center text-muted"
    >
      {isPending(cell) && <LoaderCircle aria-hidden className={clsx('size-5', sending && 'animate-spin')} />}
      {sending ? t('present.running') : [word, why].filter(Boolean).join(': ')}
      {!isPending(cell) && !isDone(cell) && (
        <Button icon={RotateCw} disabled={!mayRun} onClick={() => fillCells(scenarios)}>
          {t('present.again')}
        </Button>
      )}
    </div>
  );
}
