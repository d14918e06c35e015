import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { BROKER_IDS } from '../settings';
import { handler } from './handler';
import { isValidTopicName } from './topics';

const GROUP_KEY = 0;
const TRANSACTION_KEY = 1;

// From version 9, clients rely on leader epochs and would ask for OffsetForLeaderEpoch.
export const metadata = handler(Metadata, 8, (request, { id, cluster, addressOf }, version) => {
  const { controller, brokers } = cluster;
  const asked = version === 0 && request.topics?.length === 0 ? null : request.topics;
  const names = new Set(asked?.map(({ name }) => name ?? '') ?? controller.topics.keys());
  const topics = [...names].map((name) => {
    if (!isValidTopicName(name)) return { name, errorCode: ERROR_CODES.INVALID_TOPIC_EXCEPTION };
    const partitions = controller.topics.get(name)?.map(({ leadership, leaderEpoch, rules }, partition) => ({
      errorCode: leadership.leader === null ? ERROR_CODES.LEADER_NOT_AVAILABLE : ERROR_CODES.NONE,
      partition,
      leader: leadership.leader ?? -1,
      leaderEpoch,
      replicas: rules.replicas,
      isr: leadership.isr,
      offlineReplicas: rules.replicas.filter((broker) => !brokers.isActive(broker)),
    }));
    return partitions ? { name, partitions } : { name, errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
  });
  return {
    brokers: BROKER_IDS.filter(brokers.isActive).map((nodeId) => ({ nodeId, ...addressOf(nodeId) })),
    clusterId: 'acklab-embedded',
    // Kafka names any live broker here.
    controllerId: id,
    topics,
  };
});

export const findCoordinator = handler(FindCoordinator, 2, ({ keyType }, { cluster, addressOf }) => {
  if (keyType !== GROUP_KEY && keyType !== TRANSACTION_KEY) return { errorCode: ERROR_CODES.INVALID_REQUEST };
  const { leader } = (keyType === GROUP_KEY ? cluster.groups : cluster.transactions).partition.leadership;
  if (leader === null) return { errorCode: ERROR_CODES.COORDINATOR_NOT_AVAILABLE };
  return { nodeId: leader, ...addressOf(leader) };
});
