import { isBrokerFault } from '@/lib/core/faults/obstacles';
import type { Fault, Scenario } from '@/lib/core/scenario/types';
import { allFired, type JudgedRun, type Runner } from '@/lib/core/view/judged-run';
import { type DiagnosedFinding, kindOf, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { type Repeated, type Runners, repeat } from '@/lib/features/keep/repeat';
import { range } from '@/lib/range';

/** A run that shows a finding. */
export interface Showing {
  judged: JudgedRun;
  finding: DiagnosedFinding;
}

export interface Counterexample extends Showing, Repeated {
  /** False if further runs did not all show the finding: then it hangs on timing. */
  repeatable: boolean;
}

const TRIED_AT_ONCE = 8;

function firings(faults: Fault[]): number {
  return faults.reduce((sum, { times = 1 }) => sum + times, 0);
}

/** Fewer faults first; then those that leave the brokers alone, which any cluster can run; then fewer firings. */
export function bySize(a: Fault[], b: Fault[]): number {
  const onBrokers = a.filter(isBrokerFault).length - b.filter(isBrokerFault).length;
  return a.length - b.length || onBrokers || firings(a) - firings(b);
}

export function withFewerFaults(scenario: Scenario): Scenario[] {
  const { faults } = scenario;
  const plans = faults.flatMap((planned, index) => {
    const { times = 1 } = planned;
    const fewer = [...new Set([1, Math.ceil(times / 2), times - 1])].filter(
      (count) => count > 0 && count < times,
    );
    return [
      faults.toSpliced(index, 1),
      ...fewer.map((count) => faults.with(index, { ...planned, times: count })),
    ];
  });
  return plans.sort(bySize).map((plan) => ({ ...scenario, faults: plan }));
}

/** For each smaller count: the faults moved to the start, and kept as far back as they fit. */
export function withFewerMessages(scenario: Scenario): Scenario[] {
  const hit = scenario.faults.map(({ message = 1 }) => message);
  return range(1, scenario.application.messages - 1).flatMap((messages) => {
    const toStart = Math.min(...hit) - 1;
    const toFit = Math.min(toStart, Math.max(0, ...hit.map((message) => message - messages)));
    return [...new Set([toStart, toFit])].map((shift) => ({
      ...scenario,
      application: { ...scenario.application, messages },
      faults: scenario.faults.map((planned) => ({
        ...planned,
        message: Math.min(messages, (planned.message ?? 1) - shift),
      })),
    }));
  });
}

/** Cuts a failing run down to the fewest faults and messages that still show this finding for this cause. */
export async function shrink(
  failing: Showing,
  run: Runner,
  runners: Runners,
  signal: AbortSignal,
): Promise<Counterexample> {
  const showing = (judged: JudgedRun): Showing | undefined => {
    const finding = unnoticedFindings(judged.view).find((found) => kindOf(found) === kindOf(failing.finding));
    return finding && allFired(judged) ? { judged, finding } : undefined;
  };
  const attempt = (scenario: Scenario): Promise<Showing | undefined> =>
    run(scenario, signal).then(showing, () => void signal.throwIfAborted());
  let best = failing;
  const improve = async (smaller: (scenario: Scenario) => Scenario[]): Promise<boolean> => {
    const candidates = smaller(best.judged.result.scenario);
    while (candidates.length > 0) {
      const found = (await Promise.all(candidates.splice(0, TRIED_AT_ONCE).map(attempt))).find(Boolean);
      best = found ?? best;
      if (found) return true;
    }
    return false;
  };

  await improve(withFewerMessages);
  while (await improve(withFewerFaults)) await improve(withFewerMessages);

  let alwaysShown = true;
  const onRun = (judged: JudgedRun): void => {
    alwaysShown &&= showing(judged) !== undefined;
  };
  const repeated = await repeat(best.judged.result, { runners, signal, onRun });
  return { ...best, ...repeated, repeatable: alwaysShown && !repeated.doubt };
}
