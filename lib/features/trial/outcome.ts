import { ANOMALIES, type Anomaly, type Harm, harmOf, listOn } from '@/lib/core/view/anomalies';
import { allFired, type JudgedRun } from '@/lib/core/view/judged-run';
import { type DiagnosedFinding, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import type { Place, Trial, TrialCell } from './types';

/** What `--allow` names: a harm wherever it is done, or one list of the verdict. */
export type Allowance = Harm | Anomaly;

export const PLACES: Place[] = ['early', 'middle'];

/** The others are errors that the service is told of, or a matter of order. */
const FAILING: Harm[] = ['torn', 'lost', 'phantom', 'duplicated'];

function failingLists({ result }: JudgedRun, allowed: Allowance[], harm: Harm): Anomaly[] {
  return ANOMALIES.filter(
    (anomaly) =>
      harmOf(anomaly) === harm && !allowed.includes(anomaly) && listOn(result.verdict, anomaly)?.length,
  );
}

export function isAllowed(run: JudgedRun, allowed: Allowance[], harm: Harm): boolean {
  return allowed.includes(harm) || (harm !== 'torn' && failingLists(run, allowed, harm).length === 0);
}

export function failingFindings({ view }: JudgedRun): DiagnosedFinding[] {
  return unnoticedFindings(view).filter(({ list }) => FAILING.includes(list));
}

function harmsOf({ result, view }: JudgedRun): TrialCell['harms'] {
  const harms = new Map<Harm, Set<number>>([['torn', new Set(view.judge.torn.missing)]]);
  for (const anomaly of ANOMALIES) {
    const harm = harmOf(anomaly);
    harms.set(harm, new Set([...(harms.get(harm) ?? []), ...(listOn(result.verdict, anomaly) ?? [])]));
  }
  return [...harms].flatMap(([harm, { size }]) => (size > 0 ? { harm, count: size } : []));
}

/** A harm counts even if a fault did not fire, but a clean run is green only if all did and all could be seen. */
export function outcomeOf(
  run: JudgedRun,
  allowed: Allowance[],
): Pick<TrialCell, 'state' | 'harms' | 'reason'> {
  const harms = harmsOf(run);
  const failing = harms.filter(({ harm }) => FAILING.includes(harm));
  const warned = (code: string): string | undefined =>
    run.result.warnings.find((one) => one.code === code)?.message;
  const doubt = warned('command-failed') ?? warned('retry-or-new-record');
  if (doubt) return { state: 'not-judged', harms, reason: doubt };
  if (failing.some(({ harm }) => !isAllowed(run, allowed, harm))) return { state: 'broken', harms };
  if (!allFired(run)) return { state: 'not-fired', harms };
  return { state: failing.length > 0 ? 'allowed' : 'clean', harms };
}

/** Those of the table, without the baseline. */
export function cellsOf({ rows }: Pick<Trial, 'rows'>): TrialCell[] {
  return PLACES.flatMap((place) => rows.map(({ cells }) => cells[place]));
}

export function countOf(trial: Trial, ...states: TrialCell['state'][]): number {
  return cellsOf(trial).filter(({ state }) => states.includes(state)).length;
}

/** How many plans there are, and how many of them ran to a verdict. */
export function tallyOf(trial: Trial): { tried: number; planned: number } {
  return {
    tried: countOf(trial, 'clean', 'allowed', 'broken', 'not-fired'),
    planned: cellsOf(trial).length - countOf(trial, 'same'),
  };
}

/** Only a trial that is over, that has seen a fault survived and left no run unjudged, has passed. */
export function verdictOf(trial: Trial): 'running' | 'failed' | 'not-judged' | 'passed' {
  if (trial.baseline.state === 'broken' || countOf(trial, 'broken') > 0) return 'failed';
  if (trial.phase !== 'done') return 'running';
  const isOpen = trial.failure !== undefined || countOf(trial, 'not-judged') > 0;
  return isOpen || countOf(trial, 'clean', 'allowed') === 0 ? 'not-judged' : 'passed';
}
