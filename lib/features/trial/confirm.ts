import { expectationOf } from '@/lib/core/judge/expecting';
import type { Scenario } from '@/lib/core/scenario/types';
import { allFired } from '@/lib/core/view/judged-run';
import { type DiagnosedFinding, kindOf } from '@/lib/explain/diagnosis/diagnose';
import { failingFindings } from './outcome';
import type { ServiceRun, TrialFinding } from './types';

/** Each try starts the service at least twice, so there are few. */
const SMALLER_INPUTS = [1, 4];
/** The first run and its repeat; and more only if those two disagree. */
const RUNS = { ifSteady: 2, otherwise: 4 };

/** A run that shows a finding. */
export interface Sighting {
  scenario: Scenario;
  run: ServiceRun;
  number: number;
  finding: DiagnosedFinding;
}

/** Gives nothing for a run without a verdict. */
type RunAgain = (scenario: Scenario) => Promise<Pick<Sighting, 'run' | 'number'> | undefined>;

function withMessages(scenario: Scenario, messages: number): Scenario {
  const middle = Math.min(messages, Math.ceil(messages / 2) + 1);
  const faults = scenario.faults.map((fault) => ({ ...fault, message: fault.message === 1 ? 1 : middle }));
  return { ...scenario, faults, application: { ...scenario.application, messages } };
}

/** Cuts the input down while the finding remains, and repeats it. Without `again`, it stands as it was seen. */
export async function confirm(
  first: Sighting,
  again: RunAgain | undefined,
  canShrink: boolean,
): Promise<Omit<TrialFinding, 'isAllowed'>> {
  const attempt = async (scenario: Scenario): Promise<Partial<Sighting>> => {
    const judged = await again?.(scenario);
    const findings = judged && allFired(judged.run) ? failingFindings(judged.run) : [];
    return { scenario, ...judged, finding: findings.find((one) => kindOf(one) === kindOf(first.finding)) };
  };
  let best = first;
  for (const messages of again && canShrink ? SMALLER_INPUTS : []) {
    if (messages >= best.scenario.application.messages) break;
    const smaller = await attempt(withMessages(first.scenario, messages));
    if (smaller.finding) best = smaller as Sighting;
  }
  const runs: Partial<Sighting>[] = [best];
  const times = (): number => runs.filter(({ finding }) => finding).length;
  while (again && runs.length < (times() === runs.length ? RUNS.ifSteady : RUNS.otherwise))
    runs.push(await attempt(best.scenario));
  const expect = expectationOf(runs.flatMap(({ run }) => run?.result.verdict ?? []));
  return {
    ...best.finding,
    scenario: { ...best.scenario, expect },
    run: best.number,
    shown: { times: times(), of: runs.length },
  };
}
