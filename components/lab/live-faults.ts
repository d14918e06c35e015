import { Ban, Landmark, type LucideIcon, Power, Reply, ServerCrash, Unplug } from 'lucide-react';
import { newFault } from '@/components/faults/fault-kinds';
import type { faults } from '@/lib/i18n/en/faults';
import { LIMITS } from '@/lib/limits';
import type { Fault, Scenario } from '@/lib/scenario/types';

export interface LiveFault {
  name: Exclude<keyof typeof faults.live, 'title' | 'more' | 'armed'>;
  fault: Fault;
  /** Only those that stand in the toolbar have one. */
  icon?: LucideIcon;
}

/** Well past the 100 ms by which KafkaJS may notice a timeout late. */
const PAST_TIMEOUT_MS = 500;
const FOLLOWERS_AWAY_MS = 5000;

export function liveFaults({ producer, consumer }: Scenario): LiveFault[] {
  const ms = Math.min(producer['request.timeout.ms'] + PAST_TIMEOUT_MS, LIMITS.durationMs);
  const aborts = producer['transactional.id'] !== null && !consumer;
  return [
    { name: 'loseAck', fault: newFault('lose-ack'), icon: Reply },
    { name: 'loseRequest', fault: newFault('lose-request'), icon: Unplug },
    { name: 'delayAck', fault: newFault('delay-ack', { ms }) },
    { name: 'delayRequest', fault: newFault('delay-request', { ms }) },
    { name: 'reject', fault: newFault('reject') },
    { name: 'failAfterWrite', fault: newFault('fail-after-write') },
    { name: 'outage', fault: newFault('outage') },
    { name: 'loseCommitAck', fault: newFault('lose-ack', { request: 'end-txn' }) },
    { name: 'loseCommit', fault: newFault('lose-request', { request: 'end-txn' }) },
    { name: 'crashProducer', fault: newFault('crash-producer'), icon: Power },
    { name: 'crashBeforeSend', fault: newFault('crash-producer', { when: 'before-send' }) },
    { name: 'crashAfterSuccess', fault: newFault('crash-producer', { when: 'after-success' }) },
    { name: 'zombie', fault: newFault('zombie-producer') },
    { name: 'abort', fault: newFault('abort-transaction'), icon: aborts ? Ban : undefined },
    { name: 'crashConsumer', fault: newFault('crash-consumer'), icon: consumer && Landmark },
    { name: 'crashLeader', fault: newFault('crash-leader'), icon: ServerCrash },
    { name: 'crashLeaderBeforeAck', fault: newFault('crash-leader', { when: 'before-ack' }) },
    { name: 'stall', fault: newFault('stall-replication') },
    { name: 'stopFollowers', fault: newFault('stop-followers', { ms: FOLLOWERS_AWAY_MS }) },
  ];
}
