import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { faultDetails, faultLabel } from '@/components/faults/fault-kinds';
import { VERDICT_PARTS } from '@/components/verdict/answers';
import type { RunResult } from '@/lib/judge/types';
import { expectingVerdict } from '@/lib/keep/expecting';
import { FAULT_KINDS } from '@/lib/scenario/fault-schema';
import type { Change, Fault, Scenario } from '@/lib/scenario/types';
import { writeScenario } from '@/lib/scenario/write';
import { each, Section, Table } from './parts';

const SECTIONS = ['producer', 'topic', 'application', 'consumer', 'network'] as const;

interface Results {
  results: RunResult[];
  /** One for each result, if there are several. */
  names?: string[];
}

const identityOf = (fault: Fault): string => JSON.stringify(Object.entries(fault).sort());

function changeText({ message: _from, ...sections }: Change): string {
  return Object.values(sections)
    .flatMap((section) => Object.entries(section).map(([key, value]) => `${key}=${value}`))
    .join(' ');
}

/** Every fault of any of the runs, and how often it fired in each. Like faults share a row. */
export function FaultPlan({ results, names }: Results): ReactNode {
  const t = useTranslations();
  const faults = new Map(
    results.flatMap(({ scenario }) => scenario.faults.map((fault) => [identityOf(fault), fault])),
  );
  const firings = (result: RunResult, identity: string): string => {
    const counts = result.scenario.faults.flatMap((fault, index) =>
      identityOf(fault) === identity ? (result.faults[index]?.fired ?? 0) : [],
    );
    return counts.length === 0
      ? t('report.notPlanned')
      : t('report.fired', { count: counts.reduce((a, b) => a + b) });
  };
  const rows = [...faults].map(([identity, fault]) => [
    <span key={identity}>
      <b>{faultLabel(t, fault)}</b> <code>{faultDetails(fault)}</code>
      <br />
      <span className="muted">{t(`faults.about.${fault.kind}`)}</span>
    </span>,
    ...results.map((result) => firings(result, identity)),
  ]);
  const changes = results.flatMap(({ scenario }, index) =>
    scenario.changes.map((change) => (
      <p key={`${names?.[index]} ${change.message}`}>
        {names && `${names[index]}: `}
        {t('faults.change', { message: String(change.message) })}:{' '}
        <code>{changeText(change) || t('faults.changeBack')}</code>
      </p>
    )),
  );
  return (
    <Section title={t('faults.plan')}>
      {rows.length > 0 ? (
        <Table head={names && [t('faults.form.kind'), ...names]} rows={rows} />
      ) : (
        <p>{t('faults.none')}</p>
      )}
      {changes}
    </Section>
  );
}

/** With several scenarios, the values on which they differ are bold. */
export function SettingsTables({ scenarios, names }: { scenarios: Scenario[]; names?: string[] }): ReactNode {
  const t = useTranslations();
  const tables = SECTIONS.map((section) => {
    const own = scenarios.map((scenario): Record<string, unknown> => ({ ...scenario[section] }));
    const rows = [...new Set(own.flatMap(Object.keys))].map((key) => {
      const values = own.map((settings) => String(settings[key] ?? '–'));
      const weight = new Set(values).size > 1 ? 700 : undefined;
      return [key, ...values].map((text) => (
        <code key={text} style={{ fontWeight: weight }}>
          {text}
        </code>
      ));
    });
    return { head: [t(`settings.section.${section}`), ...(names ?? [''])], rows };
  }).filter(({ rows }) => rows.length > 0);
  const column = (shown: typeof tables): ReactNode => (
    <div>
      {each(shown, (table) => (
        <Table {...table} />
      ))}
    </div>
  );
  return (
    <Section title={t('lab.settings')} whole>
      {names ? (
        <div className="aligned">{column(tables)}</div>
      ) : (
        <div className="columns values">
          {column(tables.slice(0, 2))}
          {column(tables.slice(2))}
        </div>
      )}
    </Section>
  );
}

export function NotTried({ results }: Results): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const fired = new Set(
    results.flatMap(({ faults }) => faults.flatMap(({ kind, fired }) => (fired > 0 ? kind : []))),
  );
  const kinds = FAULT_KINDS.filter((kind) => !fired.has(kind)).map((kind) => t(`faults.kind.${kind}`));
  const parts = VERDICT_PARTS.filter((part) => results.every(({ verdict }) => !verdict[part]));
  return (
    <Section title={t('report.notTried.title')} whole>
      <ul>
        {kinds.length > 0 && (
          <li>{t('report.notTried.faults', { list: format.list(kinds, { type: 'unit' }) })}</li>
        )}
        {each(parts, (part) => part !== 'log' && <li>{t(`report.notTried.${part}`)}</li>)}
        <li>{t('report.notTried.moments')}</li>
        <li>{t('report.notTried.clients')}</li>
        <li>{t('report.notTried.unmodelled')}</li>
      </ul>
    </Section>
  );
}

/** Versions and cluster, and each run as a scenario file that expects its verdict. */
export function Provenance({ results, names }: Results): ReactNode {
  const t = useTranslations();
  const all = (value: (result: RunResult) => string): string => [...new Set(results.map(value))].join('; ');
  const cluster = ({ environment: { cluster, kafka } }: RunResult): string =>
    `${t(`common.cluster.${cluster}`)}${kafka ? ` ${kafka}` : ''}. ${t(`common.cluster.about.${cluster}`)}`;
  return (
    <Section title={t('report.provenance')} whole>
      <Table
        rows={[
          [t('common.cluster.label'), all(cluster)],
          ['Client', all(({ environment }) => environment.client)],
          ['acklab', all(({ environment }) => environment.acklab)],
          ['Seed', all(({ scenario }) => String(scenario.seed))],
        ]}
      />
      <p>{t('report.repeat', { count: results.length })}</p>
      <div className={names && 'columns'}>
        {each(results, (result, index) => (
          <pre style={{ marginTop: 6 }}>
            {writeScenario({ ...expectingVerdict(result), title: names?.[index] ?? result.scenario.title })}
          </pre>
        ))}
      </div>
    </Section>
  );
}
