import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { changeDetails, changeLabel, faultDetails, faultLabel } from '@/components/panels/faults/fault-kinds';
import { VERDICT_PARTS } from '@/components/panels/verdict/answers';
import { isOwnClient } from '@/lib/core/events/types';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import type { RunResult } from '@/lib/core/judge/types';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { writeScenario } from '@/lib/core/scenario/write';
import { type Repeated, repeatText, unrepeated } from '@/lib/features/keep/repeat';
import { faultIdentity, SECTIONS } from '@/lib/features/lessons/differences';
import type { Translator } from '@/lib/i18n';
import { each, Section, Table } from './parts';

interface Results {
  results: RunResult[];
  /** One for each result, if there are several. */
  names?: string[];
}

/** Every fault of any of the runs, and how often it fired in each. Like faults share a row. */
export function FaultPlan({ results, names, plan = [] }: Results & { plan?: Fault[] }): ReactNode {
  const t = useTranslations();
  const faults = new Map(
    [...plan, ...results.flatMap(({ scenario }) => scenario.faults)].map((fault) => [
      faultIdentity(fault),
      fault,
    ]),
  );
  const firings = (result: RunResult, identity: string): string => {
    const counts = result.scenario.faults.flatMap((fault, index) =>
      faultIdentity(fault) === identity ? (result.faults[index]?.fired ?? 0) : [],
    );
    return counts.length === 0
      ? t('report.notPlanned')
      : t('report.fired', { count: counts.reduce((a, b) => a + b) });
  };
  const rows = [...faults].map(([identity, fault]) => [
    <span key={identity}>
      <b>{faultLabel(t, fault)}</b> <code>{faultDetails(fault)}</code>
      <br />
      <span className="muted">{t(`faults.kind.${fault.kind}.about`)}</span>
    </span>,
    ...results.map((result) => firings(result, identity)),
  ]);
  const changes = results.flatMap(({ scenario }, index) =>
    scenario.changes.map((change) => (
      <p key={`${names?.[index]} ${change.message}`}>
        {names && `${names[index]}: `}
        {changeLabel(t, change)}: <code>{changeDetails(t, change)}</code>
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
    <Section title={t('lab.settings')}>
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

/** The names of the kinds of fault that fired in none of the runs. */
export function untriedFaults(t: Translator, results: RunResult[]): string[] {
  const fired = results.flatMap(({ faults }) =>
    faults.filter(({ fired }) => fired > 0).map(({ kind }) => kind),
  );
  return FAULT_KINDS.filter((kind) => !fired.includes(kind)).map((kind) => t(`faults.kind.${kind}.name`));
}

export function NotTried({ results }: Results): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const kinds = untriedFaults(t, results);
  const parts = VERDICT_PARTS.filter((part) => results.every(({ verdict }) => !verdict[part]));
  const isOwn = results.every(({ environment }) => isOwnClient(environment));
  return (
    <Section title={t('report.notTried.title')} whole>
      <ul>
        {kinds.length > 0 && (
          <li>{t('report.notTried.faults', { list: format.list(kinds, { type: 'unit' }) })}</li>
        )}
        {each(
          parts,
          (part) =>
            part !== 'log' && <li>{t(isOwn ? `serviceRun.untested.${part}` : `report.notTried.${part}`)}</li>,
        )}
        {results.some(({ notTested }) => notTested.includes('accepted')) && (
          <li>{t('lab.ownClient.limits')}</li>
        )}
        <li>{t('report.notTried.moments')}</li>
        {!isOwn && <li>{t('report.notTried.clients')}</li>}
        <li>{t('report.notTried.unmodelled')}</li>
      </ul>
    </Section>
  );
}

/** Versions and cluster, and each run as a scenario file that expects what repeats of its verdict. */
export function Provenance({ results, names, repeated }: Results & { repeated: Repeated[] }): ReactNode {
  const t = useTranslations();
  const all = (value: (result: RunResult) => string): string => [...new Set(results.map(value))].join('; ');
  const cluster = ({ environment: { cluster, kafka } }: RunResult): string =>
    `${t(`common.cluster.${cluster}`)}${kafka ? ` ${kafka}` : ''}. ${t(`common.cluster.about.${cluster}`)}`;
  return (
    <Section title={t('report.provenance')}>
      <Table
        rows={[
          [t('common.cluster.label'), all(cluster)],
          [t('common.clock.label'), all(({ environment: { clock } }) => t(`common.clock.about.${clock}`))],
          ['Client', all(({ environment }) => environment.client)],
          ['acklab', all(({ environment }) => environment.acklab)],
          ['Seed', all(({ scenario }) => String(scenario.seed))],
        ]}
      />
      <p>
        {results.some(({ environment }) => isOwnClient(environment))
          ? t('report.repeatOwn')
          : t('report.repeat', { count: results.length })}
      </p>
      <div className={names && 'columns'}>
        {each(results, (result, index) => {
          const again = repeated[index] ?? unrepeated(result);
          return (
            <div>
              <pre style={{ marginTop: 6 }}>
                {writeScenario({ ...again.scenario, title: names?.[index] ?? result.scenario.title })}
              </pre>
              <p className="muted">{repeatText(t, again)}</p>
            </div>
          );
        })}
      </div>
    </Section>
  );
}
