import pLimit from 'p-limit';
import type { ClusterKind } from '@/lib/core/events/types';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { byGravity } from '@/lib/core/view/anomalies';
import { allFired, type JudgedRun, type Runner } from '@/lib/core/view/judged-run';
import { type DiagnosedFinding, kindOf, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { type Gap, searchSpace } from './plans';
import { bySize, type Counterexample, shrink } from './shrink';

export interface Budget {
  plans: number;
  /** Plans that are not judged by then are dropped. What was found is still shrunk. */
  seconds: number;
}

export interface Exploration {
  budget: Budget;
  /** The plans that there are for these settings. */
  planned: number;
  /** Those that ran to a verdict. */
  tried: number;
  /** Those among them in which a fault never met its moment. */
  unfired: number;
  /** Those that ran and got no verdict. */
  notJudged: number;
  /** Findings that were found and are still being shrunk. */
  shrinking: number;
  counterexamples: Counterexample[];
  notCovered: Gap[];
}

export interface ExploreOptions {
  run: Runner;
  cluster: { kind: ClusterKind; brokerFaults: boolean };
  budget?: Partial<Budget>;
  signal: AbortSignal;
  onProgress?(exploration: Exploration): void;
}

/** A broker fault on Apache Kafka needs the whole cluster for many seconds. */
export function defaultBudget(cluster: ClusterKind): Budget {
  return { plans: 300, seconds: cluster === 'embedded' ? 20 : 300 };
}

const RUNS_AT_ONCE = { embedded: 32, local: 4, external: 4 };

function gravestFirst(a: Counterexample, b: Counterexample): number {
  return (
    byGravity(a.finding.list, b.finding.list) ||
    bySize(a.scenario.faults, b.scenario.faults) ||
    a.finding.cause.localeCompare(b.finding.cause)
  );
}

/** For each kind of anomaly and cause, the run with the smallest plan; among equals, the earlier plan. */
function smallestOfEachKind(runs: JudgedRun[]): Map<string, [JudgedRun, DiagnosedFinding]> {
  const smallest = new Map<string, [JudgedRun, DiagnosedFinding]>();
  for (const judged of runs.toSorted((a, b) => bySize(a.result.scenario.faults, b.result.scenario.faults))) {
    for (const finding of unnoticedFindings(judged.view))
      if (!smallest.has(kindOf(finding))) smallest.set(kindOf(finding), [judged, finding]);
  }
  return smallest;
}

/** Searches for the smallest fault plans that break these settings. Rejects if they cannot run even without a fault. */
export async function explore(scenario: Scenario, options: ExploreOptions): Promise<Exploration> {
  const { run, cluster, signal, onProgress } = options;
  const budget = { ...defaultBudget(cluster.kind), ...options.budget };
  const { probe, stages, gaps } = searchSpace(scenario, cluster.brokerFaults);
  const counts = { planned: stages.flat().length, tried: 0, unfired: 0, notJudged: 0, shrinking: 0 };
  let state: Exploration = { budget, ...counts, counterexamples: [], notCovered: [] };
  const update = (changes: Partial<Exploration>): void => {
    state = { ...state, ...changes };
    onProgress?.(state);
  };
  update({});

  const control = await run(probe, signal);
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), budget.seconds * 1000);
  const searching = AbortSignal.any([signal, timeUp.signal]);
  const limit = pLimit(RUNS_AT_ONCE[cluster.kind]);
  const tryPlan = async (faults: Fault[]): Promise<JudgedRun | []> => {
    if (searching.aborted) return [];
    const judged = await run({ ...probe, faults }, searching).catch(() => undefined);
    if (judged) update({ tried: state.tried + 1, unfired: state.unfired + Number(!allFired(judged)) });
    else if (!searching.aborted) update({ notJudged: state.notJudged + 1 });
    return judged && allFired(judged) ? judged : [];
  };

  const shrinks = new Map<string, Promise<void>>();
  const shrinkNew = (runs: JudgedRun[]): void => {
    for (const [kind, [judged, finding]] of smallestOfEachKind(runs)) {
      if (shrinks.has(kind)) continue;
      update({ shrinking: state.shrinking + 1 });
      const keep = (found: Counterexample): void =>
        update({
          shrinking: state.shrinking - 1,
          counterexamples: [...state.counterexamples, found].sort(gravestFirst),
        });
      const shrunk = shrink(judged, finding, run, signal).then(keep);
      // It is awaited only after the last stage, and must not count as unhandled until then.
      shrunk.catch(() => undefined);
      shrinks.set(kind, shrunk);
    }
  };

  // All plans queue at once, so that a slow one holds up only the shrinking of its own stage.
  const affordable = new Set(stages.flat().slice(0, budget.plans));
  const due = stages.map((plans) => plans.filter((plan) => affordable.has(plan)));
  const tried = due.map((plans) => limit.map(plans, tryPlan));
  for (const runs of tried) shrinkNew([control, ...(await runs).flat()]);
  clearTimeout(timer);
  await Promise.all(shrinks.values());
  signal.throwIfAborted();

  const cutShort: Gap[] = state.tried + state.notJudged < state.planned ? ['budget'] : [];
  const notJudged: Gap[] = state.notJudged > 0 ? ['not-judged'] : [];
  return { ...state, notCovered: [...cutShort, ...notJudged, ...gaps, 'three-faults', 'not-modelled'] };
}
