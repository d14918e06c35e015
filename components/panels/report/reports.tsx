import { VERDICT_PARTS } from '@/components/panels/verdict/answers';
import type { Fault } from '@/lib/core/scenario/types';
import type { RunView } from '@/lib/core/view/run-view';
import type { Repeated } from '@/lib/features/keep/repeat';
import { type Locale, translatorFor } from '@/lib/i18n';
import { renderDocument } from './document';
import { each, Section, Table } from './parts';
import { FaultPlan, NotTried, Provenance, SettingsTables } from './setup-sections';
import { Stories } from './story-sections';
import { Findings, PartAnswer, RunVerdict, WarningNotes } from './verdict-sections';

export { trialReport } from './trial-report';

const MOST_STORIES = 4;
const MOST_STORIES_A_COLUMN = 2;

/** The report on one settled run. Unless that was repeated, its scenario expects nothing. */
export function runReport(view: RunView, locale: Locale, repeated: Repeated[] = []): string {
  const results = [view.judge.result()];
  return renderDocument(
    <>
      <RunVerdict view={view} />
      <FaultPlan results={results} />
      <Stories view={view} most={MOST_STORIES} />
      {!view.judge.ownClient && <SettingsTables scenarios={[view.scenario]} />}
      <NotTried results={results} />
      <Provenance results={results} repeated={repeated} />
    </>,
    { locale, title: translatorFor(locale)('report.title'), environment: view.environment, views: [view] },
  );
}

/** In place of a report that could not be made. */
export function unjudgedReport(reason: string, locale: Locale): string {
  const t = translatorFor(locale);
  return renderDocument(
    <>
      <h1>{t('report.noVerdict')}</h1>
      <pre>{reason}</pre>
    </>,
    { locale, title: t('report.title') },
  );
}

interface ComparedRun {
  name: string;
  view: RunView;
}

/** `plan` also has the faults that some or all of the runs were not given. */
export function comparisonReport(
  runs: ComparedRun[],
  locale: Locale,
  repeated: Repeated[],
  plan: Fault[] = [],
): string {
  const t = translatorFor(locale);
  const all = { results: runs.map(({ view }) => view.judge.result()), names: runs.map(({ name }) => name) };
  const parts = VERDICT_PARTS.filter((part) => all.results.some(({ verdict }) => verdict[part]));
  const rows = runs.map(({ name, view }) => [
    <b key="name">{name}</b>,
    <Findings key="findings" view={view} leftOut={Math.max(0, plan.length - view.scenario.faults.length)} />,
    ...parts.map((part) => <PartAnswer key={part} verdict={view.verdict()} part={part} />),
  ]);
  const clusters = new Set(runs.map(({ view }) => t(`report.ranOn.${view.environment.cluster}`)));
  const warned = runs.filter(({ view }) => view.judge.warnings().length > 0);
  return renderDocument(
    <>
      <h1>{t('report.compared', { count: runs.length })}</h1>
      <p>
        {t('compare.table.note')} <span className="muted">{[...clusters].join(' ')}</span>
      </p>
      <Table
        head={[t('report.setUp'), t('report.verdict'), ...parts.map((part) => t(`verdict.part.${part}`))]}
        rows={rows}
      />
      <FaultPlan {...all} plan={plan} />
      {each(warned, ({ name, view }) => (
        <Section title={`${name}: ${t('warnings.title')}`} whole>
          <WarningNotes view={view} />
        </Section>
      ))}
      {each(runs, ({ name, view }) => (
        <Stories view={view} most={MOST_STORIES_A_COLUMN} prefix={`${name}: `} />
      ))}
      {!runs.some(({ view }) => view.judge.ownClient) && (
        <SettingsTables scenarios={runs.map(({ view }) => view.scenario)} names={all.names} />
      )}
      <NotTried {...all} />
      <Provenance {...all} repeated={repeated} />
    </>,
    { locale, title: t('report.comparisonTitle'), views: runs.map(({ view }) => view) },
  );
}
