import { parseScenario } from '@/lib/core/scenario/parse';
import { PRESETS } from '@/lib/core/scenario/presets';

/** Message 1's follower stops. Then its leader does, as the follower of message 3's partition. */
export const STOPPED_LEADER = parseScenario({
  topic: { partitions: 6, 'replication.factor': 2 },
  producer: { acks: 1 },
  application: { messages: 3, keys: 3 },
  faults: [
    { kind: 'stop-followers', message: 1 },
    { kind: 'stop-followers', message: 3 },
  ],
  expect: { log: { lost: [1, 2] } },
});

/** The follower has message 1 and not its commit marker. It becomes the leader, and no further transaction comes. */
export const HANGING_TRANSACTION = parseScenario({
  topic: { 'replication.factor': 2, 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
  producer: PRESETS.transactional,
  application: { messages: 3, transactionSize: 2 },
  changes: [{ message: 3, producer: { 'transactional.id': null } }],
  faults: [
    { kind: 'stop-followers', message: 2 },
    { kind: 'crash-leader', message: 3 },
  ],
});
