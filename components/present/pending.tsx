import { clsx } from 'clsx';
import { LoaderCircle, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useServer } from '@/components/run/connection';
import { Button } from '@/components/ui/button';
import { useCellWords } from '@/components/what-if/cell-words';
import { fillCells, isUnderWay, useCells } from '@/components/what-if/cells';
import { isDone } from '@/lib/matrix/wording';
import type { Scenario } from '@/lib/scenario/types';

/** Stands where runs have no verdict: they are under way, could not apply, or can be tried again. */
export function Pending({ scenarios }: { scenarios: Scenario[] }): ReactNode {
  const t = useTranslations();
  const { cluster, mayRun } = useServer();
  const cells = scenarios.map(useCells());
  const cell =
    cells.find((one) => one?.state === 'running') ??
    cells.find(isUnderWay) ??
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
      {isUnderWay(cell) && <LoaderCircle aria-hidden className={clsx('size-5', sending && 'animate-spin')} />}
      {sending ? t('present.running') : [word, why].filter(Boolean).join(': ')}
      {!isUnderWay(cell) && !isDone(cell) && (
        <Button icon={RotateCw} disabled={!mayRun} onClick={() => cluster && fillCells(scenarios, cluster)}>
          {t('present.again')}
        </Button>
      )}
    </div>
  );
}
