import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { ResponseDraft } from '@/server/wire/api';
import { DescribeCluster } from '@/server/wire/generated/describe-cluster';
import { DescribeTopicPartitions } from '@/server/wire/generated/describe-topic-partitions';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { NO_TOPIC_ID } from '@/server/wire/topics';
import { OFFSETS_PARTITION } from '../coordinators/transaction';
import { refusal } from '../refusal';
import type { TopicPartition } from '../replication/topic-partition';
import { ALL_OPERATIONS, BROKER_IDS } from '../settings';
import { type Broker, handler } from './handler';
import { isValidTopicName } from './topics';

const GROUP_KEY = 0;
const TRANSACTION_KEY = 1;
const BROKER_ENDPOINTS = 1;
const CONTROLLER_ENDPOINTS = 2;
const MAX_DESCRIBED_PARTITIONS = 2000;
const CLUSTER_ID = 'acklab-embedded';

type TopicRow = NonNullable<ResponseDraft<typeof Metadata>['topics']>[number];
type PartitionRow = NonNullable<TopicRow['partitions']>[number];

function describePartition(
  { leadership, leaderEpoch, rules }: TopicPartition,
  partition: number,
  { cluster }: Broker,
): PartitionRow {
  return {
    partition,
    leader: leadership.leader ?? -1,
    leaderEpoch,
    replicas: rules.replicas,
    isr: leadership.isr,
    offlineReplicas: rules.replicas.filter((broker) => !cluster.brokers.isActive(broker)),
  };
}

function whyMissing(name: string): number {
  return isValidTopicName(name)
    ? ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION
    : ERROR_CODES.INVALID_TOPIC_EXCEPTION;
}

/** Metadata: leader epochs from version 7 (KIP-320), permissions from 8 (KIP-430), topic ids from 10 (KIP-516). */
export const metadata = handler(Metadata, 13, (request, broker, { version }) => {
  const { controller, brokers } = broker.cluster;
  const topicAuthorizedOperations = request.includeTopicAuthorizedOperations
    ? ALL_OPERATIONS.topic
    : undefined;
  const describe = (name: string): TopicRow => {
    const topic = controller.topics.get(name);
    if (!topic) return { name, errorCode: whyMissing(name), topicAuthorizedOperations };
    const partitions = topic.partitions.map((partition, index) => ({
      ...describePartition(partition, index, broker),
      errorCode: partition.leadership.leader === null ? ERROR_CODES.LEADER_NOT_AVAILABLE : ERROR_CODES.NONE,
    }));
    const isInternal = name === OFFSETS_PARTITION.topic;
    return { name, topicId: topic.id, isInternal, partitions, topicAuthorizedOperations };
  };
  const describeById = (topicId: string): TopicRow => {
    const topic = controller.topicsById.get(topicId);
    return topic ? describe(topic.name) : { name: null, topicId, errorCode: ERROR_CODES.UNKNOWN_TOPIC_ID };
  };
  const asked = version === 0 && request.topics?.length === 0 ? null : request.topics;
  const ids = new Set(
    version >= 12 ? asked?.map(({ topicId }) => topicId).filter((id) => id !== NO_TOPIC_ID) : [],
  );
  const names = new Set(asked?.map(({ name }) => name ?? '') ?? controller.topics.keys());
  return {
    brokers: BROKER_IDS.filter(brokers.isActive).map((nodeId) => ({ nodeId, ...broker.addressOf(nodeId) })),
    clusterId: CLUSTER_ID,
    // Kafka names any live broker here.
    controllerId: broker.id,
    topics: ids.size > 0 ? [...ids].map(describeById) : [...names].map(describe),
    clusterAuthorizedOperations: request.includeClusterAuthorizedOperations
      ? ALL_OPERATIONS.cluster
      : undefined,
  };
});

/** DescribeTopicPartitions (KIP-966): Metadata in pages, with the eligible leader replicas. */
export const describeTopicPartitions = handler(DescribeTopicPartitions, 0, (request, broker) => {
  const all = broker.cluster.controller.topics;
  const cursor = request.cursor ?? { name: '', partition: 0 };
  const asked = request.topics.length > 0 ? new Set(request.topics.map(({ name }) => name)) : all.keys();
  let room = Math.max(1, Math.min(request.responsePartitionLimit, MAX_DESCRIBED_PARTITIONS));
  const topics: NonNullable<ResponseDraft<typeof DescribeTopicPartitions>['topics']> = [];
  for (const name of [...asked].filter((one) => one >= cursor.name).sort()) {
    if (room === 0) return { topics, nextCursor: { name, partition: 0 } };
    const topic = all.get(name);
    const first = name === cursor.name ? Math.max(0, cursor.partition) : 0;
    const partitions = (topic?.partitions ?? []).slice(first, first + room).map((partition, index) => ({
      ...describePartition(partition, first + index, broker),
      eligibleLeaderReplicas: partition.leadership.elr,
      lastKnownElr: [],
    }));
    const errorCode = topic ? ERROR_CODES.NONE : whyMissing(name);
    topics.push({
      name,
      errorCode,
      topicId: topic?.id,
      isInternal: name === OFFSETS_PARTITION.topic,
      partitions,
      topicAuthorizedOperations: ALL_OPERATIONS.topic,
    });
    if (topic && first + room < topic.partitions.length)
      return { topics, nextCursor: { name, partition: first + room } };
    room -= partitions.length;
  }
  return { topics };
});

/** DescribeCluster (KIP-700): kinds of endpoint from version 1 (KIP-919), fenced brokers from 2 (KIP-1073). */
export const describeCluster = handler(DescribeCluster, 2, (request, { id, cluster, addressOf }) => {
  if (request.endpointType !== BROKER_ENDPOINTS) {
    const isKnown = request.endpointType === CONTROLLER_ENDPOINTS;
    return refusal(
      isKnown ? 'MISMATCHED_ENDPOINT_TYPE' : 'UNSUPPORTED_ENDPOINT_TYPE',
      'This is the endpoint of a broker.',
    );
  }
  const brokers = BROKER_IDS.map((nodeId) => ({
    nodeId,
    ...addressOf(nodeId),
    isFenced: !cluster.brokers.isActive(nodeId),
  }));
  return {
    clusterId: CLUSTER_ID,
    controllerId: id,
    brokers: brokers.filter(({ isFenced }) => !isFenced || request.includeFencedBrokers),
    clusterAuthorizedOperations: request.includeClusterAuthorizedOperations
      ? ALL_OPERATIONS.cluster
      : undefined,
  };
});

/** FindCoordinator: transactions from version 1 (KIP-98), many keys at once from 4 (KIP-699). */
export const findCoordinator = handler(FindCoordinator, 6, ({ keyType, coordinatorKeys }, broker) => {
  const found = coordinatorOf(keyType, broker);
  return { ...found, coordinators: coordinatorKeys.map((key) => ({ key, ...found })) };
});

function coordinatorOf(
  keyType: number,
  { cluster, addressOf }: Broker,
): { errorCode?: number; nodeId?: number } {
  if (keyType !== GROUP_KEY && keyType !== TRANSACTION_KEY) return { errorCode: ERROR_CODES.INVALID_REQUEST };
  const { leader } = (keyType === GROUP_KEY ? cluster.groups : cluster.transactions).partition.leadership;
  if (leader === null) return { errorCode: ERROR_CODES.COORDINATOR_NOT_AVAILABLE };
  return { nodeId: leader, ...addressOf(leader) };
}
