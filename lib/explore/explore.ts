import pLimit from 'p-limit';
import type { ClusterKind } from '@/lib/events/types';
import type { Fault, Scenario } from '@/lib/scenario/types';
import { type Gap, searchSpace } from './plans';
import { bySize, type Counterexample, shrink } from './shrink';
import { allFired, type RunTrial, type Trial } from './trial';
import { type Anomaly, kindOf, type Weakness, weaknessesOf } from './weaknesses';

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
  /** Weaknesses that were found and are still being shrunk. */
  shrinking: number;
  counterexamples: Counterexample[];
  notCovered: Gap[];
}

export interface ExploreOptions {
  run: RunTrial;
  cluster: { kind: ClusterKind; brokerFaults: boolean };
  budget?: Partial<Budget>;
  signal: AbortSignal;
  onProgress?(exploration: Exploration): void;
}

/** A broker fault on Apache Kafka needs the whole cluster for many seconds. */
export function defaultBudget(cluster: ClusterKind): Budget {
  return { plans: 300, seconds: cluster === 'embedded' ? 20 : 300 };
}

function runsAtOnce(cluster: ClusterKind): number {
  return cluster === 'embedded' ? 32 : 4;
}

const GRAVITY: Anomaly[] = ['lost', 'phantom', 'duplicated', 'writtenDespiteError', 'reordered'];

function byGravity(a: Counterexample, b: Counterexample): number {
  return (
    GRAVITY.indexOf(a.weakness.list) - GRAVITY.indexOf(b.weakness.list) ||
    bySize(a.scenario.faults, b.scenario.faults) ||
    a.weakness.cause.localeCompare(b.weakness.cause)
  );
}

/** For each kind of anomaly and cause, the run with the smallest plan; among equals, the earlier plan. */
function smallestOfEachKind(trials: Trial[]): Map<string, [Trial, Weakness]> {
  const smallest = new Map<string, [Trial, Weakness]>();
  for (const trial of trials.toSorted((a, b) => bySize(a.result.scenario.faults, b.result.scenario.faults))) {
    for (const weakness of weaknessesOf(trial))
      if (!smallest.has(kindOf(weakness))) smallest.set(kindOf(weakness), [trial, weakness]);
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
  const limit = pLimit(runsAtOnce(cluster.kind));
  const tryPlan = async (faults: Fault[]): Promise<Trial | []> => {
    if (searching.aborted) return [];
    const trial = await run({ ...probe, faults }, searching).catch(() => undefined);
    if (trial) update({ tried: state.tried + 1, unfired: state.unfired + Number(!allFired(trial)) });
    else if (!searching.aborted) update({ notJudged: state.notJudged + 1 });
    return trial && allFired(trial) ? trial : [];
  };

  const shrinks = new Map<string, Promise<void>>();
  const shrinkNew = (trials: Trial[]): void => {
    for (const [kind, [trial, weakness]] of smallestOfEachKind(trials)) {
      if (shrinks.has(kind)) continue;
      update({ shrinking: state.shrinking + 1 });
      const keep = (found: Counterexample): void =>
        update({
          shrinking: state.shrinking - 1,
          counterexamples: [...state.counterexamples, found].sort(byGravity),
        });
      const shrunk = shrink(trial, weakness, run, signal).then(keep);
      // It is awaited only after the last stage, and must not count as unhandled until then.
      shrunk.catch(() => undefined);
      shrinks.set(kind, shrunk);
    }
  };

  // All plans queue at once, so that a slow one holds up only the shrinking of its own stage.
  const affordable = new Set(stages.flat().slice(0, budget.plans));
  const tried = stages.map((plans) =>
    limit.map(
      plans.filter((plan) => affordable.has(plan)),
      tryPlan,
    ),
  );
  for (const trials of tried) shrinkNew([control, ...(await trials).flat()]);
  clearTimeout(timer);
  await Promise.all(shrinks.values());
  signal.throwIfAborted();

  const cutShort: Gap[] = state.tried + state.notJudged < state.planned ? ['budget'] : [];
  const notJudged: Gap[] = state.notJudged > 0 ? ['not-judged'] : [];
  return { ...state, notCovered: [...cutShort, ...notJudged, ...gaps, 'three-faults', 'not-modelled'] };
}
