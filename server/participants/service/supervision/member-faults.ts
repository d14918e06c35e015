import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { MemberHooks } from '@/server/participants/hooks';
import type { RunContext } from '@/server/participants/participant';
import { sleep } from '@/server/runtime/clock';
import type { Instance } from './instance';
import type { Instances } from './instances';
import type { ServicePlan } from './plan';
import type { Progress } from './progress';
import { pollUntil } from './waiting';

/** As long as Kubernetes gives a pod. */
const DEPLOYMENT_GRACE_MS = 30_000;

export interface MemberFaultContext {
  run: RunContext;
  instances: Instances;
  progress: Progress;
  plan: ServicePlan;
}

const hasAskedToJoin = ({ consumers, isAlive }: Instance): boolean =>
  !isAlive ||
  consumers.some(({ place, membership, isAtWork }) => place && (isAtWork || membership.state !== 'outside'));

/** The frozen instance may hold a lock that its heir needs, so an heir that gets nowhere is not waited for. */
async function untilTakenOver(
  frozen: Instance,
  { run, instances, progress, plan }: MemberFaultContext,
): Promise<void> {
  const heir =
    instances.living.find((other) => other !== frozen && !other.fate) ?? (await instances.start('second'));
  await pollUntil(run, () => hasAskedToJoin(heir));
  await instances.endSessionsOf(frozen);
  await pollUntil(
    run,
    () => !heir.isAlive || heir.consumers.some(({ place, isAtWork }) => place && isAtWork),
  );
  await pollUntil(run, () => !heir.isAlive || progress.isCaughtUp(plan));
}

/** What a fault can do to an instance, as a Fetch answer is about to reach it. */
export function memberHooks(instance: Instance, context: MemberFaultContext): MemberHooks {
  const { run, instances } = context;
  return {
    freeze: async (ms, message) => {
      instance.freeze(message);
      const frozen =
        ms === undefined ? untilTakenOver(instance, context) : sleep(run.runtime.clock, ms, run.signal);
      instances.inBackground(frozen.then(() => instance.wake()));
    },
    addMember: () => {
      const joining = instances
        .start('second')
        .then((newcomer) => pollUntil(run, () => hasAskedToJoin(newcomer)));
      instances.inBackground(joining);
      return joining.then(() => undefined);
    },
    shutDown: (successorAfterMs, message) => {
      instance.successorAfterMs = successorAfterMs ?? 0;
      // The answer goes first.
      const delivered = sleep(run.runtime.clock, 0, run.signal);
      instances.inBackground(delivered.then(() => instance.shutDown(DEPLOYMENT_GRACE_MS, message)));
    },
    takeTime: () => run.fail(new NotJudgedError("acklab cannot slow down a booking of the user's.")),
  };
}
