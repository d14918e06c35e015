import type { ClusterSession } from '@/server/cluster/cluster';
import { WireClient } from '@/server/wire/client';
import { LeaveGroup } from '@/server/wire/generated/leave-group';

/**
 * Does at once what a dead member's session time-out would do later. Only the coordinator heeds it; if that is out of
 * reach, the time-out does its work after all.
 */
export async function endSession(session: ClusterSession, memberId: string): Promise<void> {
  await Promise.allSettled(
    session.brokers.map(async (broker) => {
      const client = new WireClient(await session.connect(broker));
      await client
        .call(LeaveGroup, 1, { groupId: session.names.group, memberId })
        .finally(() => client.close());
    }),
  );
}
