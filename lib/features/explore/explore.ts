import pLimit from 'p-limit';
import { type ClientId, isChildClient } from '@/lib/core/clients/types';
import type { ClockKind } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { byGravity } from '@/lib/core/view/anomalies';
import { allFired, type JudgedRun, type Runner } from '@/lib/core/view/judged-run';
import { kindOf, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { childRunsAtOnce, type Ground, groundFor } from './faults';
import { type Gap, type Plan, searchSpace } from './plans';
import { bySize, type Counterexample, type Showing, shrink } from './shrink';

export interface Budget {
  plans: number;
  /** Plans that are not judged by then are dropped. What was found is still shrunk. */
  seconds: number;
}

/** How many plans of each size ran to a verdict, and how many there are. */
export interface Coverage {
  /** That each plan sends. */
  messages: number;
  /** The ways in which each of them can be hit. */
  faults: number;
  singles: { tried: number; of: number };
  pairs: { tried: number; of: number };
  triples: { tried: number };
}

export interface Exploration {
  clock: ClockKind;
  budget: Budget;
  /** All singles and pairs, and the triples that the budget's plans leave room for. */
  planned: number;
  /** Those that ran to a verdict. */
  tried: number;
  /** Those among them in which a fault never met its moment. */
  unfired: number;
  /** Those that ran and got no verdict. */
  notJudged: number;
  /** Findings that were found and are still being shrunk. */
  shrinking: number;
  covered: Coverage;
  counterexamples: Counterexample[];
  notCovered: Gap[];
}

export interface ExploreOptions {
  run: Runner;
  /** Where `run` has the real clock: what is found must repeat on the simulated one too. */
  simulate?: Runner;
  cluster: Ground;
  budget?: Partial<Budget>;
  signal: AbortSignal;
  onProgress?(exploration: Exploration): void;
}

/** A broker fault on Apache Kafka needs the whole cluster for many seconds. */
export function defaultBudget(
  { kind, clock }: Pick<Ground, 'kind' | 'clock'>,
  client: ClientId = 'kafkajs',
): Budget {
  if (isChildClient(client)) return { plans: 300, seconds: 300 };
  if (clock === 'simulated') return { plans: 2500, seconds: 60 };
  return { plans: 300, seconds: kind === 'embedded' ? 20 : 300 };
}

/** A simulated run never waits, so there are only enough to keep each thread's next run at hand. */
function runsAtOnce({ kind, clock }: Ground, scenario: Scenario): number {
  if (isChildClient(scenario.client)) return childRunsAtOnce([scenario]);
  if (clock === 'simulated') return 16;
  return kind === 'embedded' ? 32 : 4;
}

function gravestFirst(a: Counterexample, b: Counterexample): number {
  return (
    byGravity(a.finding.list, b.finding.list) ||
    bySize(a.scenario.faults, b.scenario.faults) ||
    a.finding.cause.localeCompare(b.finding.cause)
  );
}

/** For each kind of anomaly and cause, the run with the smallest plan; among equals, the earlier plan. */
class Finds extends Map<string, Showing & { place: number }> {
  add(judged: JudgedRun, place: number): void {
    for (const finding of unnoticedFindings(judged.view)) {
      const held = this.get(kindOf(finding));
      const order = held && bySize(judged.result.scenario.faults, held.judged.result.scenario.faults);
      if (!held || (order || place - held.place) < 0) this.set(kindOf(finding), { judged, finding, place });
    }
  }
}

function withTried(covered: Coverage, { faults }: Plan): Coverage {
  const size = faults.length === 1 ? 'singles' : faults.length === 2 ? 'pairs' : 'triples';
  return { ...covered, [size]: { ...covered[size], tried: covered[size].tried + 1 } };
}

/**
 * Searches for the smallest fault plans that break these settings. What it finds does not depend on which run ends
 * first. Rejects if the settings cannot run even without a fault.
 */
export async function explore(scenario: Scenario, options: ExploreOptions): Promise<Exploration> {
  const { run, simulate, signal, onProgress } = options;
  const cluster = groundFor(options.cluster, scenario.client);
  const { clock } = cluster;
  const budget = { ...defaultBudget(cluster, scenario.client), ...options.budget };
  const { probe, faults, singles, pairs, stages, gaps } = searchSpace(scenario, cluster, budget.plans);
  let state: Exploration = {
    clock,
    budget,
    planned: Math.max(singles + pairs, budget.plans),
    tried: 0,
    unfired: 0,
    notJudged: 0,
    shrinking: 0,
    covered: {
      messages: probe.application.messages,
      faults,
      singles: { tried: 0, of: singles },
      pairs: { tried: 0, of: pairs },
      triples: { tried: 0 },
    },
    counterexamples: [],
    notCovered: [],
  };
  const update = (changes: Partial<Exploration>): void => {
    state = { ...state, ...changes };
    onProgress?.(state);
  };
  update({});

  const control = await run(probe, signal);
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), budget.seconds * 1000);
  const searching = AbortSignal.any([signal, timeUp.signal]);
  const limit = pLimit(runsAtOnce(cluster, probe));
  const tryStage = async (plans: Plan[]): Promise<Finds> => {
    const finds = new Finds();
    finds.add(control, -1);
    await limit.map(plans, async (plan, place) => {
      if (searching.aborted) return;
      const judged = await run({ ...probe, ...plan }, searching).catch(() => undefined);
      if (!judged) return searching.aborted || update({ notJudged: state.notJudged + 1 });
      if (allFired(judged)) finds.add(judged, place);
      const unfired = state.unfired + Number(!allFired(judged));
      update({ tried: state.tried + 1, unfired, covered: withTried(state.covered, plan) });
    });
    return finds;
  };

  const shrinks = new Map<string, Promise<void>>();
  const keep = (found: Counterexample): void =>
    update({
      shrinking: state.shrinking - 1,
      counterexamples: [...state.counterexamples, found].sort(gravestFirst),
    });
  // All plans queue at once, so that a slow one holds up only the shrinking of its own stage.
  for (const finds of stages.map(tryStage)) {
    for (const [kind, { judged, finding }] of await finds) {
      if (shrinks.has(kind)) continue;
      update({ shrinking: state.shrinking + 1 });
      const runners = { simulated: simulate, [clock]: run };
      const shrunk = shrink({ judged, finding }, run, runners, signal).then(keep);
      // It is awaited only after the last stage, and must not count as unhandled until then.
      shrunk.catch(() => undefined);
      shrinks.set(kind, shrunk);
    }
  }
  clearTimeout(timer);
  await Promise.all(shrinks.values());
  signal.throwIfAborted();

  const cutShort: Gap[] = state.tried + state.notJudged < state.planned ? ['budget'] : [];
  const notJudged: Gap[] = state.notJudged > 0 ? ['not-judged'] : [];
  return { ...state, notCovered: [...cutShort, ...notJudged, ...gaps, 'three-faults', 'not-modelled'] };
}
