import pLimit from 'p-limit';
import { isChildClient } from '@/lib/core/clients/types';
import { type ClockKind, isOwnClient } from '@/lib/core/events/types';
import { mismatches } from '@/lib/core/judge/expectation';
import { expectationOf, replayOf } from '@/lib/core/judge/expecting';
import type { RunResult } from '@/lib/core/judge/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { type Anomaly, LISTED, listOn } from '@/lib/core/view/anomalies';
import type { JudgedRun, Runner } from '@/lib/core/view/judged-run';
import type { Translator } from '@/lib/i18n';
import { range } from '@/lib/range';

/** A simulated repeat takes another order of the network; a real one takes its time. */
const REPEATS: Record<ClockKind, number> = { simulated: 20, real: 3 };
const AT_ONCE = 4;

export type Runners = Partial<Record<ClockKind, Runner>>;

/** A run as a scenario file that holds whenever it is run again. */
export interface Repeated {
  scenario: Scenario;
  /** The further runs behind its `expect`. */
  repeats: Record<ClockKind, number>;
  /** The lists on which they differed, and which it therefore leaves open. */
  timingDecides: Anomaly[];
  /** With `own-client` the `expect` rests on one run; with the others there is none. */
  doubt?: 'own-client' | 'not-repeated' | 'fault-unsteady';
}

export interface RepeatOptions {
  runners: Runners;
  signal: AbortSignal;
  onRun?(judged: JudgedRun): void;
}

/** What can be saved of a run that has not been repeated. */
export function unrepeated(result: RunResult): Repeated {
  const bare = { scenario: replayOf(result), repeats: { simulated: 0, real: 0 }, timingDecides: [] };
  if (!isOwnClient(result.environment)) return { ...bare, doubt: 'not-repeated' };
  const scenario = { ...bare.scenario, expect: expectationOf([result.verdict]) };
  return { ...bare, scenario, doubt: 'own-client' };
}

/** The only way from a verdict to an `expect`: it runs the scenario again on each clock that has a runner. */
export async function repeat(live: RunResult, { runners, signal, onRun }: RepeatOptions): Promise<Repeated> {
  const bare = unrepeated(live);
  if (bare.doubt === 'own-client') return bare;
  const due = (['simulated', 'real'] as const).flatMap((clock) => {
    const run = runners[clock];
    const suits = clock === 'real' || !isChildClient(live.scenario.client);
    return run && suits ? range(0, REPEATS[clock] - 1).map((order) => ({ run, order })) : [];
  });
  const failed = new AbortController();
  const repeating = AbortSignal.any([signal, failed.signal]);
  const results = await pLimit(AT_ONCE)
    .map(due, async ({ run, order }) => {
      repeating.throwIfAborted();
      const judged = await run(bare.scenario, repeating, order);
      onRun?.(judged);
      return judged.result;
    })
    .catch((error: unknown) => void failed.abort(error));
  signal.throwIfAborted();
  if (!results?.length) return bare;

  const ranOn = (clock: ClockKind): number => results.filter((one) => one.environment.clock === clock).length;
  const repeats = { simulated: ranOn('simulated'), real: ranOn('real') };
  const verdicts = [live, ...results].map(({ verdict }) => verdict);
  const timingDecides = LISTED.filter(
    (anomaly) => new Set(verdicts.map((verdict) => listOn(verdict, anomaly)?.join())).size > 1,
  );
  const scenario = { ...bare.scenario, expect: expectationOf(verdicts) };
  // No `expect` is met by a run in which a planned fault does not fire.
  return results.some((result) => mismatches({ ...result, scenario }).length > 0)
    ? { ...bare, repeats, timingDecides, doubt: 'fault-unsteady' }
    : { scenario, repeats, timingDecides };
}

export function isSteady({ doubt, timingDecides }: Repeated): boolean {
  return !doubt && timingDecides.length === 0;
}

/** What its `expect` rests on, and what it leaves open. */
export function repeatText(t: Translator, { doubt, timingDecides, repeats }: Repeated): string {
  if (doubt) return t(`keep.repeat.${doubt}`);
  const runs = t(
    `keep.repeat.runs.${repeats.real === 0 ? 'simulated' : repeats.simulated === 0 ? 'real' : 'both'}`,
    repeats,
  );
  return timingDecides.length === 0
    ? t('keep.repeat.steady', { runs })
    : t('keep.repeat.timing', { runs, lists: timingDecides.join(', '), count: timingDecides.length });
}
