import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { askBroker } from '@/server/participants/ask-broker';
import type { RunContext } from '@/server/participants/participant';
import { sleep } from '@/server/runtime/clock';
import { LeaveGroup } from '@/server/wire/generated/leave-group';

const ASK_AGAIN_MS = 200;

/**
 * Does now what a member's session time-out would do later. Only the coordinator heeds it, so every broker is asked
 * until one is that. False if it was no member any more.
 */
export async function endSession(
  { session, runtime, signal }: Pick<RunContext, 'session' | 'runtime' | 'signal'>,
  groupId: string,
  memberId: string,
): Promise<boolean> {
  const ask = async (broker: number): Promise<number> =>
    (await askBroker(session, broker, LeaveGroup, 1, { groupId, memberId })).errorCode;
  while (!signal.aborted) {
    const answers = await Promise.all(session.brokers.map((broker) => ask(broker).catch(() => undefined)));
    if (answers.includes(ERROR_CODES.NONE)) return true;
    if (answers.includes(ERROR_CODES.UNKNOWN_MEMBER_ID)) break;
    await sleep(runtime.clock, ASK_AGAIN_MS, signal);
  }
  return false;
}
