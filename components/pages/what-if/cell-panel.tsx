import { clsx } from 'clsx';
import { MousePointerClick, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { FaultChips } from '@/components/panels/faults/fault-list';
import { useCellWords } from '@/components/panels/matrix/cell-words';
import type { Place } from '@/components/panels/matrix/matrix-table';
import { OpenInLab } from '@/components/panels/matrix/open-in-lab';
import { LogGrid } from '@/components/pictures/log/log-grid';
import { Button } from '@/components/ui/button';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import { cureFor } from '@/lib/explain/cure/cure';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { causeText } from '@/lib/explain/wording/causes';
import { cureText } from '@/lib/explain/wording/cures';
import { caveatText } from '@/lib/explain/wording/sentence';
import type { Cell } from '@/lib/features/matrix/matrix';
import type { CellOutcome } from '@/lib/features/matrix/outcome';
import { ownRow, type Row, settingLines } from '@/lib/features/matrix/rows';
import { cellClause, columnName, rowName } from '@/lib/features/matrix/wording';

function Verdict({ judged, outcome }: { judged: JudgedRun; outcome: CellOutcome }): ReactNode {
  const t = useTranslations();
  const { tone, claim, money } = cellClause(t, judged, outcome);
  return (
    <div className="flex items-center gap-3">
      <OutcomeBadge outcome={tone} size="medium" />
      <p className="font-semibold text-title tracking-tight first-letter:uppercase short:text-heading">
        {claim} {money && <span className={clsx('whitespace-nowrap', OUTCOMES[tone].text)}>({money})</span>}
      </p>
    </div>
  );
}

interface CureProps {
  row: Row;
  judged: JudgedRun;
  message: number;
  /** Missing once the matrix is full. */
  onAdd?(row: Row): void;
}

function CureOffer({ row, judged, message, onAdd }: CureProps): ReactNode {
  const t = useTranslations();
  const cure = cureFor(judged.view, message);
  if (!cure) return null;
  return (
    <div className="-mx-4 mt-auto flex flex-col gap-2 border-t px-4 pt-3 short:gap-1.5 short:pt-2">
      <h3 className="font-semibold text-heading">
        {t('none' in cure ? 'cure.noneTitle' : 'whatIf.panel.cure')}
      </h3>
      {'none' in cure ? (
        <p className="text-muted">{cureText(t, cure)}</p>
      ) : (
        <>
          <pre className="rounded-control bg-sunken px-2.5 py-2 short:py-1 text-label">
            {cure.settings.map((line) => `+ ${line}`).join('\n')}
          </pre>
          <p className="text-muted short:text-label">{cureText(t, cure)}</p>
          <Button
            icon={Plus}
            disabled={!onAdd}
            onClick={() =>
              onAdd?.({
                ...ownRow(cure.scenario, t('whatIf.panel.cured', { name: rowName(t, row) })),
                standsFor: row.standsFor,
              })
            }
          >
            {t('whatIf.panel.tryCure')}
          </Button>
        </>
      )}
    </div>
  );
}

interface CellPanelProps {
  place?: Place;
  cell?: Cell;
  onAdd: CureProps['onAdd'];
}

export function CellPanel({ place, cell, onAdd }: CellPanelProps): ReactNode {
  const t = useTranslations();
  const { word, note } = useCellWords(cell);
  if (!place || !cell) {
    return (
      <p className="my-auto flex flex-col items-center gap-2 px-4 text-balance text-center text-muted">
        <MousePointerClick aria-hidden className="size-6" />
        {t('whatIf.panel.empty')}
      </p>
    );
  }
  const { row, column } = place;
  const heading = (
    <div>
      <h2 className="font-semibold text-heading">{rowName(t, row)}</h2>
      <p className="text-label text-muted">{columnName(t, column)}</p>
    </div>
  );
  if (cell.state !== 'judged') {
    return (
      <>
        {heading}
        <p className="font-semibold text-title">{note ? `${word}: ${note}` : word}</p>
        {cell.state === 'not-applicable' && <p className="text-muted">{t('whatIf.panel.notApplicable')}</p>}
        {cell.state === 'not-judged' && (
          <p className="text-muted">{cell.message || t('lab.error.disconnected')}</p>
        )}
      </>
    );
  }
  const { judged, outcome } = cell;
  const findings = outcome.kind === 'intact' ? [] : findingsOf(judged.view);
  const message = outcome.kind === 'broken' ? outcome.finding.messages[0] : findings[0]?.messages[0];
  return (
    <>
      {heading}
      <Verdict judged={judged} outcome={outcome} />
      <div className="contents short:hidden">
        <FaultChips faults={judged.result.scenario.faults} />
      </div>
      <div className="max-h-[250px] min-h-[156px] flex-1 shrink-0">
        <LogGrid view={judged.view} />
      </div>
      <p className="text-muted short:text-label">
        {outcome.kind === 'broken'
          ? causeText(t, outcome.finding.cause)
          : caveatText(t, judged.view, findings)}
      </p>
      <p className="wrap-anywhere font-mono text-fact text-muted short:hidden">
        {settingLines(row.scenario).join(', ')}
      </p>
      <OpenInLab variant="primary" judged={judged}>
        {t('whatIf.panel.open')}
      </OpenInLab>
      {message !== undefined && <CureOffer row={row} judged={judged} message={message} onAdd={onAdd} />}
    </>
  );
}
