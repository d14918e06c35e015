import { Command } from 'commander';
import { writeScenario } from '@/lib/core/scenario/write';
import type { Runner } from '@/lib/core/view/judged-run';
import { causeText, findingTitle } from '@/lib/explain/wording/causes';
import { type Exploration, type ExploreOptions, explore } from '@/lib/features/explore/explore';
import type { Counterexample } from '@/lib/features/explore/shrink';
import { coverageTexts, gapTexts, timingText, titledScenario } from '@/lib/features/explore/wording';
import { translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { UnreachableError } from '@/server/cluster/remote/address';
import { clockFor, runnerOn } from '@/server/simulation/planned-run';
import { addClientOption, addClockOption, addClusterOptions, type ClusterOptions } from './cluster-options';
import { progress } from './exit';
import { printFailure } from './print';
import { printable } from './result-text';
import { makeFolder, saveScenario } from './save-scenario';
import { loadScenario } from './scenario-file';
import { wholeNumber } from './whole-number';
import { withCluster } from './with-cluster';

interface ExploreFlags extends ClusterOptions {
  json?: boolean;
  out?: string;
  plans?: number;
  seconds?: number;
}

const PROGRESS_EVERY_MS = 2000;

const t = translatorFor('en');

function reportProgress(): (exploration: Exploration) => void {
  let reportedAt = Number.NEGATIVE_INFINITY;
  return ({ tried, planned, shrinking, counterexamples }) => {
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    progress(`${t('search.tried', { tried, planned })}, ${counterexamples.length + shrinking} found`);
  };
}

function counterexampleText(found: Counterexample, index: number): string {
  const { faults, application } = found.scenario;
  const size = t('search.size', { faults: faults.length, messages: application.messages });
  const notes = [causeText(t, found.finding.cause), timingText(t, found)].filter(Boolean);
  const file = writeScenario(titledScenario(t, found)).trimEnd().split('\n').map(printable);
  return [
    `${index + 1}. ${findingTitle(t, found.finding)} (${size})`,
    ...notes.map((note) => `   ${note}`),
    '',
    ...file.map((line) => `     ${line}`),
  ].join('\n');
}

function explorationText(exploration: Exploration, cluster: string): string {
  const { tried, planned, unfired, budget, clock, counterexamples } = exploration;
  const summary = [
    `${t('search.tried', { tried, planned })} on the ${cluster} cluster, ${t(`search.clock.${clock}`)}.`,
    ...(unfired > 0 ? [t('search.unfired', { count: unfired })] : []),
    t('search.budget', { ...budget }),
    ...(counterexamples.length === 0 && tried > 0 ? [t('search.none')] : []),
  ];
  const list = (title: string, lines: string[]): string =>
    [`${title}:`, ...lines.map((line) => `  - ${line}`)].join('\n');
  return [
    summary.join(' '),
    ...counterexamples.map(counterexampleText),
    list(t('search.covered.title'), coverageTexts(t, exploration)),
    list(t('search.notCovered'), gapTexts(t, exploration)),
  ].join('\n\n');
}

function explorationJson(file: string, exploration: Exploration, cluster: string): string {
  const { tried, planned, unfired, notJudged, budget, clock, covered } = exploration;
  const texts = gapTexts(t, exploration);
  const counterexamples = exploration.counterexamples.map((found) => ({
    scenario: titledScenario(t, found),
    verdict: found.judged.result.verdict,
    anomaly: found.finding.list,
    cause: found.finding.cause,
    repeatable: found.repeatable,
    timingDecides: found.timingDecides,
    warnings: found.judged.result.warnings,
  }));
  const notCovered = exploration.notCovered.map((code, index) => ({ code, message: texts[index] }));
  const counts = { tried, planned, unfired, notJudged };
  return JSON.stringify({
    version: 1,
    file,
    cluster,
    clock,
    ...counts,
    budget,
    counterexamples,
    covered,
    notCovered,
  });
}

/** The search passes over a plan that gets no verdict. Without its cluster, none of the rest would get one. */
function endingWithCluster(tryOut: Runner, signal: AbortSignal): Pick<ExploreOptions, 'run' | 'signal'> {
  const gone = new AbortController();
  return {
    signal: AbortSignal.any([signal, gone.signal]),
    run: (...request) =>
      tryOut(...request).catch((error: Error) => {
        if (error.cause instanceof UnreachableError) gone.abort(error);
        throw error;
      }),
  };
}

async function exploreFile(file: string, flags: ExploreFlags): Promise<void> {
  const { out, plans, seconds } = flags;
  const scenario = await loadScenario(file, flags);
  if (out !== undefined) await makeFolder(out);
  await withCluster(flags, async (cluster, signal) => {
    const { kind, brokerFaults } = cluster;
    const budget = { ...(plans && { plans }), ...(seconds && { seconds }) };
    const options = {
      ...endingWithCluster(runnerOn(cluster, flags.clock), signal),
      simulate: runnerOn(embeddedCluster()),
      cluster: { kind, brokerFaults, clock: clockFor(cluster, flags.clock) },
      budget,
      onProgress: reportProgress(),
    };
    const exploration = await explore(scenario, options);
    console.log(flags.json ? explorationJson(file, exploration, kind) : explorationText(exploration, kind));
    if (out !== undefined)
      for (const found of exploration.counterexamples)
        await saveScenario(titledScenario(t, found), found.finding, out);
  });
}

export function exploreCommand(): Command {
  const command = new Command('explore')
    .description("search for the smallest fault plans that break a scenario's settings")
    .argument('<file>', 'a scenario file in YAML or JSON, or the name of a shipped scenario')
    .option('--json', 'print the result as JSON')
    .option('--out <folder>', 'save each counter-example there as a scenario file')
    .option(
      '--plans <count>',
      'try at most so many plans (default: 2500; on the real clock 300)',
      wholeNumber(1, LIMITS.plans),
    )
    .option(
      '--seconds <seconds>',
      'stop trying plans after so long (default: 60; on the real clock 20, on Apache Kafka or with another client 300)',
      wholeNumber(1, LIMITS.durationMs / 1000),
    );
  return addClientOption(addClockOption(addClusterOptions(command))).action(
    (file: string, flags: ExploreFlags) =>
      exploreFile(file, flags).catch((error: unknown) => printFailure(file, error, flags.json)),
  );
}
