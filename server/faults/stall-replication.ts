import type { Exchange } from '@/server/proxy/exchange';
import type { FaultBehaviour } from './fault';

export const stallReplication: FaultBehaviour<'stall-replication'> = ({ ms, followers }, context) => ({
  at: 'request',
  act: (exchange: Exchange, message: number) =>
    context.brokers.perform(async (control) => {
      await exchange.earlierWritesHandled();
      await control.awaitReplicated();
      const { leader, isr, replicas } = await control.partition(exchange.partitionOf(message));
      if (leader === null) return 'forward' as const;
      // The first in replica order, because they are next in line to lead: that is the telling case.
      const inSync = replicas.filter((replica) => replica !== leader && isr.includes(replica));
      const release = control.holdReplication(leader, inSync.slice(0, followers));
      context.inBackground(context.delay(ms).then(release));
      return 'forward' as const;
    }),
});
