import { clsx } from 'clsx';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { ThreeAnswers } from '@/components/panels/config/answers';
import { WithMasks } from '@/components/panels/config/hidden-file';
import { RemarkList } from '@/components/panels/config/remarks';
import { outcomeKindOf } from '@/components/panels/matrix/grid';
import { FlowDiagram } from '@/components/pictures/flow/flow-diagram';
import { LogGrid } from '@/components/pictures/log/log-grid';
import { useCells } from '@/components/state/cells';
import { ask, editUndoably, slotOf } from '@/components/state/comparison';
import { showInLab } from '@/components/state/lab';
import { resetRun } from '@/components/state/runs';
import { Card } from '@/components/ui/card';
import { OutcomeBadge } from '@/components/ui/outcome';
import type { Scenario } from '@/lib/core/scenario/types';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import type { Change } from '@/lib/features/config/fix-search';
import type { Cell } from '@/lib/features/matrix/matrix';
import { cellWords } from '@/lib/features/matrix/wording';
import { type Script, STEPS, type Step } from '@/lib/features/present/script';
import {
  balanceText,
  commitFixText,
  crashText,
  fixText,
  leaderText,
  replicaSettings,
  shownDiff,
} from '@/lib/features/present/wording';
import type { Translator } from '@/lib/i18n';
import { Pending } from './pending';
import { Slide } from './slide';

type Judged = Extract<Cell, { state: 'judged' }>;

function findingsText(t: Translator, cell: Judged): string {
  if (cell.outcome.kind === 'intact') return cellWords(t, cell).note;
  return sentenceOf(t, cell.judged.view).clauses[0].text;
}

interface RunSlideProps {
  script: Script;
  step: 'leader' | 'consumer' | 'unique';
}

/** One run, told by its balance and by the path of the transfer that the fault hit. */
export function RunSlide({ script, step }: RunSlideProps): ReactNode {
  const t = useTranslations();
  const scenarios = script.runs[step] ?? [];
  const [cell] = scenarios.map(useCells());
  // A whole batch can repeat. The picture opens on the transfer that the text names.
  const isNamed = step !== 'leader' && script.crash?.weakness !== 'commitsQueue';
  const [selected, select] = useState((isNamed && scenarios[0]?.faults.at(-1)?.message) || null);
  if (cell?.state !== 'judged') {
    return (
      <Slide title={t(`present.step.${step}`)} part={STEPS[step]}>
        <Pending scenarios={scenarios} />
      </Slide>
    );
  }
  const { judged, outcome } = cell;
  const fault = {
    leader: leaderText(t, judged.result.scenario),
    consumer: crashText(t, script),
    unique: t('present.unique'),
  }[step];
  // The balance shows a loss or a duplicate, but not the transfers that ended in an error.
  const rest =
    outcome.kind === 'intact'
      ? t('verdict.caveat.survived', { faults: 1 })
      : outcome.kind !== 'broken' && (
          <span className="inline-block first-letter:uppercase">{findingsText(t, cell)}.</span>
        );
  return (
    <Slide
      title={balanceText(t, judged)}
      lead={
        <>
          {fault} {rest}
        </>
      }
      outcome={outcomeKindOf(outcome)}
      part={STEPS[step]}
      detour={{ page: 'lab', prepare: () => showInLab(judged) }}
    >
      <Card className="min-h-0 flex-1 px-4 py-2.5">
        <FlowDiagram view={judged.view} selected={selected} onSelect={select} />
      </Card>
    </Slide>
  );
}

function Side({ name, scenario, step }: { name: string; scenario: Scenario; step: Step }): ReactNode {
  const t = useTranslations();
  const cell = useCells()(scenario);
  return (
    <Card aria-label={name} className="flex min-h-0 flex-col gap-1.5 px-4 py-3">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3 text-muted">
        <h2 className="font-medium">{name}</h2>
        {step !== 'commit' && <code className="text-fact">{replicaSettings(scenario).join(' ')}</code>}
      </div>
      {cell?.state === 'judged' ? (
        <>
          <div className="flex items-center gap-2.5">
            <OutcomeBadge outcome={outcomeKindOf(cell.outcome)} size="medium" />
            <div className="min-w-0">
              <p className="font-semibold text-heading tracking-tight">{balanceText(t, cell.judged)}</p>
              <p className="text-label text-muted first-letter:uppercase">{findingsText(t, cell)}</p>
            </div>
          </div>
          <div className="min-h-0 flex-1">
            <LogGrid view={cell.judged.view} />
          </div>
        </>
      ) : (
        <Pending scenarios={[scenario]} />
      )}
    </Card>
  );
}

interface PairProps {
  step: Step;
  title: string;
  lead: string;
  scenarios?: Scenario[];
  /** For a slide with room to spare. */
  large?: boolean;
  children?: ReactNode;
}

/** The same fault, as configured and with the fix. */
function PairSlide({ step, title, lead, large, scenarios = [], children }: PairProps): ReactNode {
  const cells = scenarios.map(useCells());
  const t = useTranslations('present.setUp');
  const prepare = (): void => {
    ask('guarantees');
    editUndoably((all) => all('compare.replaced'), {
      faults: scenarios[0]?.faults,
      columns: scenarios.map((scenario) => ({ ...scenario, faults: [] })),
    });
    for (const [index, cell] of cells.entries())
      if (cell?.state === 'judged') resetRun(slotOf(index), cell.judged);
  };

  return (
    <Slide title={title} lead={lead} part={STEPS[step]} detour={{ page: 'compare', prepare }}>
      {children}
      <div className={clsx('grid min-h-0 flex-1 grid-cols-2 gap-3', large && '[zoom:1.2]')}>
        {scenarios.map((scenario, index) => (
          <Side key={index} name={t(index === 0 ? 'configured' : 'fixed')} scenario={scenario} step={step} />
        ))}
      </div>
    </Slide>
  );
}

function Elsewhere({ script: { elsewhere } }: { script: Script }): ReactNode {
  const t = useTranslations('present.fix');
  return (
    elsewhere.length > 0 && (
      <>
        {t('elsewhere')}: <code className="font-semibold text-ink">{elsewhere.join(', ')}</code>
      </>
    )
  );
}

/** A fix in the file's own dialect, beside what it needs. */
function FixCard({ fix, children }: { fix?: Change | null; children: ReactNode }): ReactNode {
  const diff = shownDiff(fix);
  return (
    <Card className={clsx('grid shrink-0 gap-7 px-4 py-2.5', diff.length > 0 && 'grid-cols-2')}>
      {diff.length > 0 && (
        <pre data-diff className="self-center overflow-hidden text-label">
          {diff.map(({ added, text }, index) => (
            <span
              key={index}
              className={clsx(
                'block whitespace-pre-wrap wrap-anywhere',
                added ? 'bg-marker-fill font-semibold' : 'text-muted',
              )}
            >
              <WithMasks>{text}</WithMasks>
            </span>
          ))}
        </pre>
      )}
      <div className="self-center text-label text-muted">
        {children}
        <RemarkList remarks={fix?.sideEffects.slice(0, 2) ?? []} className="mt-1 empty:hidden" />
      </div>
    </Card>
  );
}

export function FixSlide({ script }: { script: Script }): ReactNode {
  const t = useTranslations();
  const { proof, fix, runs, clients } = script;
  const card = (
    <FixCard fix={fix}>
      <p>{fixText(t, script)}</p>
      <p className="mt-1 empty:hidden">
        <Elsewhere script={script} />
      </p>
    </FixCard>
  );
  if (proof) {
    const lead = t(`check.proof.fault.${proof.weakness}`);
    return (
      <PairSlide step="fix" title={t('present.fix.title')} lead={lead} scenarios={runs.fix}>
        {card}
      </PairSlide>
    );
  }
  const { answers, outage } = fix?.producer ?? clients.producer ?? {};
  return (
    <Slide
      title={t(fix ? 'check.fix.title' : 'present.fix.none')}
      lead={fix ? t('present.fix.noRun') : <Elsewhere script={script} />}
      part={STEPS.fix}
    >
      {fix && card}
      <div className="my-auto [zoom:1.3]">
        {fix && <p className="mb-1 font-medium text-label text-muted">{t('present.setUp.fixed')}</p>}
        {answers && <ThreeAnswers answers={answers} outage={outage ?? null} />}
      </div>
    </Slide>
  );
}

export function CommitSlide({ script }: { script: Script }): ReactNode {
  const t = useTranslations();
  const [title, lead] = [t('present.commit.title'), t('present.commit.lead')];
  return (
    <PairSlide step="commit" title={title} lead={lead} scenarios={script.runs.commit}>
      <FixCard fix={script.crash?.fix}>
        <p>{commitFixText(t, script)}</p>
      </FixCard>
    </PairSlide>
  );
}

export function PriceSlide({ script: { runs, setUps } }: { script: Script }): ReactNode {
  const t = useTranslations('present.price');
  const transactional = setUps.configured.producer['transactional.id'] !== null;
  return (
    <PairSlide step="price" title={t('title')} lead={t('lead')} scenarios={runs.price} large>
      <p className="order-last font-medium">
        {t(transactional ? 'transactionLog' : 'oneReplica')} {t('refusal')}
      </p>
    </PairSlide>
  );
}
