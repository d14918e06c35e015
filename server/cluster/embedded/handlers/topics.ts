import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import type { RequestOf } from '@/server/wire/api';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { spreadReplicas } from '../../placement';
import type { ClusterState } from '../cluster-state';
import { OFFSETS_PARTITION } from '../coordinators/transaction';
import type { TopicShape } from '../replication/controller';
import { BROKER_IDS, SETTINGS } from '../settings';
import { handler } from './handler';

const DEFAULT = -1;
const DEFAULT_MIN_ISR = 2;
const WHOLE_NUMBER = /^[1-9]\d{0,8}$/;
/** These only allow a broker to clean up, which this one never does. */
const CLEAN_UP_CONFIG =
  /^(cleanup\.policy|(delete\.)?retention\..+|segment\..+|m(in|ax)\.compaction\.lag\.ms)$/;

type NewTopic = RequestOf<typeof CreateTopics>['topics'][number];

interface Refusal {
  errorCode: number;
  errorMessage: string;
}

export const createTopics = handler(CreateTopics, 4, ({ topics, validateOnly }, { cluster }) => ({
  topics: topics.map((topic) => ({ name: topic.name, ...createTopic(cluster, topic, validateOnly) })),
}));

export const deleteTopics = handler(DeleteTopics, 3, ({ names }, { cluster }) => ({
  topics: names.map((name) => {
    if (!cluster.controller.deleteTopic(name))
      return { name, errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
    cluster.groups.current?.forgetTopic(name);
    return { name };
  }),
}));

export function isValidTopicName(name: string): boolean {
  return /^(?!\.\.?$)[\w.-]{1,249}$/.test(name);
}

function createTopic(cluster: ClusterState, topic: NewTopic, validateOnly: boolean): Refusal | null {
  const { name } = topic;
  if (!isValidTopicName(name) || name === OFFSETS_PARTITION.topic) {
    return { errorCode: ERROR_CODES.INVALID_TOPIC_EXCEPTION, errorMessage: 'A topic cannot have this name.' };
  }
  if (cluster.controller.topics.has(name)) {
    return { errorCode: ERROR_CODES.TOPIC_ALREADY_EXISTS, errorMessage: `Topic '${name}' already exists.` };
  }
  const assignments = assignmentsOf(topic, BROKER_IDS.filter(cluster.brokers.isActive));
  if ('errorCode' in assignments) return assignments;
  const configs = configsOf(topic.configs);
  if ('errorCode' in configs) return configs;
  if (!validateOnly) cluster.controller.createTopic(name, { assignments, ...configs });
  return null;
}

function assignmentsOf(topic: NewTopic, active: number[]): number[][] | Refusal {
  const { partitionCount, replicationFactor, assignments } = topic;
  const partitions = assignments.length || (partitionCount === DEFAULT ? 1 : partitionCount);
  if (partitions < 1 || partitions > LIMITS.partitions) {
    const errorMessage = `A topic on the embedded cluster has 1 to ${LIMITS.partitions} partitions.`;
    return { errorCode: ERROR_CODES.INVALID_PARTITIONS, errorMessage };
  }
  if (assignments.length === 0) {
    const factor = replicationFactor === DEFAULT ? BROKER_IDS.length : replicationFactor;
    // Fenced brokers come last: they get replicas, but cannot lead.
    const brokers = factor <= active.length ? active : [...new Set([...active, ...BROKER_IDS])];
    if (factor >= 1 && factor <= brokers.length) return spreadReplicas(partitions, factor, brokers);
    const errorMessage = `The replication factor must be 1 to ${BROKER_IDS.length}, the number of brokers.`;
    return { errorCode: ERROR_CODES.INVALID_REPLICATION_FACTOR, errorMessage };
  }
  const sorted = assignments.toSorted((a, b) => a.partition - b.partition);
  const isSound = sorted.every(
    ({ partition, replicas }, index) =>
      partition === index &&
      replicas.some((broker) => active.includes(broker)) &&
      replicas.length === BROKER_IDS.filter((broker) => replicas.includes(broker)).length,
  );
  if (isSound) return sorted.map(({ replicas }) => replicas);
  const errorMessage = 'Each partition from 0 on needs distinct, known brokers, and one of them running.';
  return { errorCode: ERROR_CODES.INVALID_REPLICA_ASSIGNMENT, errorMessage };
}

function configsOf(configs: NewTopic['configs']): Omit<TopicShape, 'assignments'> | Refusal {
  const shape = {
    minIsr: DEFAULT_MIN_ISR,
    uncleanElection: false,
    maxBatchBytes: Number(SETTINGS.maxBatchBytes),
  };
  for (const config of configs) {
    const { name } = config;
    const value = config.value?.trim().toLowerCase() ?? '';
    if (name === 'min.insync.replicas' && WHOLE_NUMBER.test(value)) shape.minIsr = Number(value);
    else if (name === 'max.message.bytes' && WHOLE_NUMBER.test(value)) shape.maxBatchBytes = Number(value);
    else if (name === 'unclean.leader.election.enable' && /^(true|false)$/.test(value)) {
      shape.uncleanElection = value === 'true';
    } else if (
      !CLEAN_UP_CONFIG.test(name) &&
      !(name === 'message.timestamp.type' && value === 'createtime')
    ) {
      const errorMessage = `The embedded cluster does not support ${name}=${config.value}. Apache Kafka may: use --cluster local.`;
      return { errorCode: ERROR_CODES.INVALID_CONFIG, errorMessage };
    }
  }
  return shape;
}
