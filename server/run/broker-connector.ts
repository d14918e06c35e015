import type { Socket } from 'node:net';
import { isOutOfDescriptors } from '@/server/actors/descriptors';
import type { ClusterSession } from '@/server/cluster/cluster';

/** A broker that is down belongs to the story of a run. A shortage on this machine does not, so it ends the run. */
export function brokerConnector(
  session: ClusterSession,
  fail: (error: unknown) => void,
): (broker: number) => Promise<Socket> {
  return (broker) =>
    session.connect(broker).catch((error: unknown) => {
      if (isOutOfDescriptors(error)) fail(error);
      throw error;
    });
}
