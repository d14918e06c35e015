import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { partName, useAnswer, VERDICT_PARTS } from '@/components/panels/verdict/answers';
import { warningText, warningTitle } from '@/components/panels/verdict/warnings';
import type { Verdict, Warning } from '@/lib/core/judge/types';
import type { VerdictPart } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import { coverageOf } from '@/lib/explain/diagnosis/coverage';
import { findingsOf } from '@/lib/explain/diagnosis/findings';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { each, Outcome, Table } from './parts';

const NAMED_MESSAGES = 8;
const COUNTERS = ['sent', 'acknowledged', 'retries', 'deduplicated', 'copies'] as const;
const SERVICE_COUNTERS = ['sent', 'copies'] as const;

/** `leftOut` counts the faults of a shared plan that this run was not given. */
export function Findings({ view, leftOut }: { view: RunView; leftOut?: number }): ReactNode {
  const t = useTranslations();
  const coverage =
    leftOut !== undefined && findingsOf(view).length === 0 ? coverageOf(view, leftOut) : 'whole';
  if (coverage !== 'whole') return <Outcome kind="undecided">{t(`compare.coverage.${coverage}`)}</Outcome>;
  return each(sentenceOf(t, view).clauses, ({ tone, text }) => (
    <span style={{ display: 'block' }}>
      <Outcome kind={tone}>{text}</Outcome>
    </span>
  ));
}

export function PartAnswer({ verdict, part }: { verdict: Verdict; part: VerdictPart }): ReactNode {
  const t = useTranslations('verdict');
  const items = useAnswer(verdict, part);
  if (!items) return <span className="muted">{t('untested')}</span>;
  return each(items, ({ outcome, text, messages }) => (
    <div>
      <Outcome kind={outcome}>{text}</Outcome>{' '}
      {messages.length > 0 && (
        <code className="muted">
          m{messages.slice(0, NAMED_MESSAGES).join(' m')}
          {messages.length > NAMED_MESSAGES && ' …'}
        </code>
      )}
    </div>
  ));
}

export function WarningNotes({
  view,
  warnings = view.judge.warnings(),
}: {
  view: RunView;
  warnings?: Warning[];
}): ReactNode {
  const t = useTranslations();
  const count = view.judge.result().sessionsEnded;
  return (
    <>
      {each(warnings, (warning) => (
        <p className="note">
          <b>{warningTitle(t, warning, view.scenario)}</b> {warningText(t, warning)}
        </p>
      ))}
      {count && <p className="note">{t('warnings.sessionsEnded', { count })}</p>}
    </>
  );
}

/** The sentence, how much it proves, and the three answers. */
export function RunVerdict({ view }: { view: RunView }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const result = view.judge.result();
  const counters = view.judge.counters();
  const { lead, caveat } = sentenceOf(t, view);
  const answers = VERDICT_PARTS.map((part) => [
    partName(t, part, view),
    <PartAnswer key={part} verdict={result.verdict} part={part} />,
  ]);
  const counts = (view.group.observed ? SERVICE_COUNTERS : COUNTERS).map(
    (name) => `${format.number(counters[name])} ${t(`verdict.counter.${name}`, { count: counters[name] })}`,
  );
  return (
    <>
      {view.scenario.title && <p className="muted">{view.scenario.title}</p>}
      <h1>
        {lead}:
        <Findings view={view} />
      </h1>
      <p>
        {caveat} <span className="muted">{t(`report.ranOn.${view.environment.cluster}`)}</span>
      </p>
      <Table rows={[...answers, [t('verdict.counters'), counts.join(' · ')]]} />
      <WarningNotes warnings={result.warnings.filter(({ fault }) => fault === undefined)} view={view} />
    </>
  );
}
