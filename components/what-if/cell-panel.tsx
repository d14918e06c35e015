import { clsx } from 'clsx';
import { MousePointerClick, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LogGrid } from '@/components/log/log-grid';
import { Button } from '@/components/ui/button';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import type { Trial } from '@/lib/explore/trial';
import { causeText } from '@/lib/explore/wording';
import type { Cell } from '@/lib/matrix/matrix';
import type { CellOutcome } from '@/lib/matrix/outcome';
import { ownRow, type Row, settingLines } from '@/lib/matrix/rows';
import { columnName, rowName } from '@/lib/matrix/wording';
import { cureFor } from '@/lib/story/cure';
import { findingsOf } from '@/lib/verdict/findings';
import { caveatText, cleanText, findingText, moneyText } from '@/lib/verdict/wording';
import { outcomeKindOf } from './cell-face';
import { useCellWords } from './cell-words';
import type { Place } from './matrix-table';
import { FaultChips, OpenInLab } from './trial-parts';

function Verdict({ trial: { view }, outcome }: { trial: Trial; outcome: CellOutcome }): ReactNode {
  const t = useTranslations();
  const kind = outcomeKindOf(outcome);
  const finding = outcome.kind === 'intact' ? undefined : findingsOf(view).find(({ list }) => list === kind);
  const money = finding && moneyText(t, finding);
  return (
    <div className="flex items-center gap-3">
      <OutcomeBadge outcome={kind} size="medium" />
      <p className="font-semibold text-title tracking-tight first-letter:uppercase short:text-heading">
        {finding ? findingText(t, finding, view.judge.counters()) : cleanText(t, view)}{' '}
        {money && <span className={clsx('whitespace-nowrap', OUTCOMES[kind].text)}>({money})</span>}
      </p>
    </div>
  );
}

interface CureProps {
  row: Row;
  trial: Trial;
  message: number;
  /** Missing once the matrix is full. */
  onAdd?(row: Row): void;
}

function CureOffer({ row, trial, message, onAdd }: CureProps): ReactNode {
  const t = useTranslations();
  const cure = cureFor(trial.view, message);
  if (!cure) return null;
  return (
    <div className="-mx-4 mt-auto flex flex-col gap-2 border-t px-4 pt-3 short:gap-1.5 short:pt-2">
      <h3 className="font-semibold text-heading">
        {t('none' in cure ? 'cure.noneTitle' : 'whatIf.panel.cure')}
      </h3>
      {'none' in cure ? (
        <p className="text-muted">{t(`cure.none.${cure.none}`)}</p>
      ) : (
        <>
          <pre className="rounded-control bg-sunken px-2.5 py-2 short:py-1 text-label">
            {cure.settings.map((line) => `+ ${line}`).join('\n')}
          </pre>
          <p className="text-muted short:text-label">{t(`cure.why.${cure.why}`)}</p>
          <Button
            icon={Plus}
            disabled={!onAdd}
            onClick={() =>
              onAdd?.({
                ...ownRow(cure.scenario, t('whatIf.panel.cured', { name: rowName(t, row) })),
                otherClient: row.otherClient,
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

export function CellPanel({
  place,
  cell,
  onAdd,
}: {
  place?: Place;
  cell?: Cell;
  onAdd: CureProps['onAdd'];
}): ReactNode {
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
  const { trial, outcome } = cell;
  const findings = outcome.kind === 'intact' ? [] : findingsOf(trial.view);
  const message = outcome.kind === 'broken' ? outcome.weakness.messages[0] : findings[0]?.messages[0];
  return (
    <>
      {heading}
      <Verdict trial={trial} outcome={outcome} />
      <div className="contents short:hidden">
        <FaultChips faults={trial.result.scenario.faults} />
      </div>
      <div className="max-h-[250px] min-h-[156px] flex-1 shrink-0">
        <LogGrid view={trial.view} />
      </div>
      <p className="text-muted short:text-label">
        {outcome.kind === 'broken'
          ? causeText(t, outcome.weakness.cause)
          : caveatText(t, findings, trial.result)}
      </p>
      <p className="wrap-anywhere font-mono text-fact text-muted short:hidden">
        {settingLines(row.scenario).join(', ')}
      </p>
      <OpenInLab variant="primary" trial={trial}>
        {t('whatIf.panel.open')}
      </OpenInLab>
      {message !== undefined && <CureOffer row={row} trial={trial} message={message} onAdd={onAdd} />}
    </>
  );
}
