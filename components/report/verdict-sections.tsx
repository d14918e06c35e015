import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { VERDICT_PARTS } from '@/components/verdict/answers';
import { warningTitle } from '@/components/verdict/warnings';
import type { Verdict, Warning } from '@/lib/judge/types';
import type { ListOf, Scenario, VerdictPart } from '@/lib/scenario/types';
import { summaryOf } from '@/lib/story/summary';
import { findingsOf } from '@/lib/verdict/findings';
import { caveatText } from '@/lib/verdict/wording';
import type { RunView } from '@/lib/view/run-view';
import { each, Outcome, Table } from './parts';

const NAMED_MESSAGES = 8;
const COUNTERS = ['sent', 'acknowledged', 'retries', 'deduplicated', 'copies'] as const;

export function Findings({ view }: { view: RunView }): ReactNode {
  const t = useTranslations();
  return each(summaryOf(t, view), ({ tone, text }) => (
    <span style={{ display: 'block' }}>
      <Outcome kind={tone}>{text}</Outcome>
    </span>
  ));
}

export function PartAnswer({ verdict, part }: { verdict: Verdict; part: VerdictPart }): ReactNode {
  const t = useTranslations('verdict');
  const format = useFormatter();
  const lists = verdict[part];
  if (!lists) return <span className="muted">{t('untested')}</span>;
  const found = (Object.entries(lists) as [ListOf<VerdictPart>, number[]][]).filter(
    ([, list]) => list.length > 0,
  );
  if (found.length === 0) return <Outcome kind="stored">{t('once')}</Outcome>;
  return each(found, ([list, messages]) => (
    <div>
      <Outcome kind={list}>{`${format.number(messages.length)} ${t(`counter.${list}`)}`}</Outcome>{' '}
      <code className="muted">
        m{messages.slice(0, NAMED_MESSAGES).join(' m')}
        {messages.length > NAMED_MESSAGES && ' …'}
      </code>
    </div>
  ));
}

export function WarningNotes({ warnings, scenario }: { warnings: Warning[]; scenario: Scenario }): ReactNode {
  const t = useTranslations();
  return each(warnings, (warning) => (
    <p className="note">
      <b>{warningTitle(t, warning, scenario)}</b> {t(`warnings.code.${warning.code}`)}
    </p>
  ));
}

/** The sentence, how much it proves, and the three answers. */
export function RunVerdict({ view }: { view: RunView }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const result = view.judge.result();
  const counters = view.judge.counters();
  const answers = VERDICT_PARTS.map((part) => [
    t(`verdict.part.${part}`),
    <PartAnswer key={part} verdict={result.verdict} part={part} />,
  ]);
  const counts = COUNTERS.map(
    (name) => `${format.number(counters[name])} ${t(`verdict.counter.${name}`, { count: counters[name] })}`,
  );
  return (
    <>
      {view.scenario.title && <p className="muted">{view.scenario.title}</p>}
      <h1>
        {t('verdict.lead', { sent: counters.sent, copies: counters.copies })}:
        <Findings view={view} />
      </h1>
      <p>
        {caveatText(t, findingsOf(view), result)}{' '}
        <span className="muted">{t(`report.ranOn.${view.environment.cluster}`)}</span>
      </p>
      <Table rows={[...answers, [t('verdict.counters'), counts.join(' · ')]]} />
      <WarningNotes
        warnings={result.warnings.filter(({ fault }) => fault === undefined)}
        scenario={view.scenario}
      />
    </>
  );
}
