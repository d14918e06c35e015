import { LIMITS } from '@/lib/limits';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import { CreatePartitions } from '@/server/wire/generated/create-partitions';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { NO_TOPIC_ID } from '@/server/wire/topics';
import { spreadReplicas } from '../../placement';
import type { ClusterState } from '../cluster-state';
import { checkTopicConfigs } from '../configs/topic-configs';
import { type Refusal, refusal } from '../refusal';
import { BROKER_IDS } from '../settings';
import { describe, topicResource } from './configs';
import { handler } from './handler';

const DEFAULT = -1;
const NAMED_TWICE = refusal('INVALID_REQUEST', 'Duplicate topic name.');

type NewTopic = RequestOf<typeof CreateTopics>['topics'][number];
type Created = NonNullable<ResponseDraft<typeof CreateTopics>['topics']>[number];
type Growth = RequestOf<typeof CreatePartitions>['topics'][number];

export function isValidTopicName(name: string): boolean {
  return /^(?!\.\.?$)[\w.-]{1,249}$/.test(name);
}

/** One answer for each name. A name that a request has twice is refused. */
function onceEach<Asked extends { name: string }, Answer>(
  topics: Asked[],
  answer: (asked: Asked) => Answer,
): ({ name: string } & (Answer | Refusal))[] {
  const byName = new Map<string, Asked | null>();
  for (const asked of topics) byName.set(asked.name, byName.has(asked.name) ? null : asked);
  return [...byName].map(([name, asked]) => ({ name, ...(asked ? answer(asked) : NAMED_TWICE) }));
}

/** CreateTopics (KIP-4): defaults from version 4 (KIP-464), the settings in the answer from 5 (KIP-525), the id from 7 (KIP-516). */
export const createTopics = handler(CreateTopics, 7, ({ topics, validateOnly }, { cluster }) => ({
  topics: onceEach(topics, (topic) => createTopic(cluster, topic, validateOnly)),
}));

/** CreatePartitions (KIP-195). */
export const createPartitions = handler(CreatePartitions, 3, ({ topics, validateOnly }, { cluster }) => ({
  topics: onceEach(topics, (growth) => grow(cluster, growth, validateOnly) ?? {}),
}));

/** DeleteTopics (KIP-4): by id from version 6 (KIP-516). */
export const deleteTopics = handler(DeleteTopics, 6, ({ names, topics }, { cluster }) => ({
  topics: [...names.map((name) => ({ name, topicId: NO_TOPIC_ID })), ...topics].map(({ name, topicId }) => {
    const { controller, groups } = cluster;
    if ((name === null) === (topicId === NO_TOPIC_ID))
      return { name, topicId, ...refusal('INVALID_REQUEST', 'A topic needs either its name or its id.') };
    const topic = name === null ? controller.topicsById.get(topicId) : controller.topics.get(name);
    if (!topic) {
      const error = name === null ? 'UNKNOWN_TOPIC_ID' : 'UNKNOWN_TOPIC_OR_PARTITION';
      return { name, topicId, ...refusal(error, 'There is no such topic.') };
    }
    controller.deleteTopic(topic.name);
    groups.current?.offsets.forgetTopic(topic.name);
    return { name: topic.name, topicId: topic.id };
  }),
}));

function createTopic(cluster: ClusterState, topic: NewTopic, validateOnly: boolean): Created {
  const { name } = topic;
  const { controller } = cluster;
  if (!isValidTopicName(name)) return refusal('INVALID_TOPIC_EXCEPTION', 'A topic cannot have this name.');
  if (controller.topics.has(name)) return refusal('TOPIC_ALREADY_EXISTS', `Topic '${name}' already exists.`);
  const twin = [...controller.topics.keys()].find(
    (other) => other.replaceAll('.', '_') === name.replaceAll('.', '_'),
  );
  if (twin)
    return refusal('INVALID_TOPIC_EXCEPTION', `Topic '${name}' collides with existing topic: ${twin}`);
  const empty = topic.configs.find(({ value }) => value === null);
  if (empty) return refusal('INVALID_CONFIG', `Null value not supported for topic configs: ${empty.name}`);
  const configs = new Map(topic.configs.map((config) => [config.name, config.value ?? '']));
  const assignments = checkTopicConfigs(configs) ?? assignmentsOf(cluster, topic);
  if ('errorCode' in assignments) return assignments;
  return {
    topicId: validateOnly ? NO_TOPIC_ID : controller.createTopic(name, assignments, configs).id,
    partitionCount: assignments.length,
    replicationFactor: assignments[0]?.length,
    // Unlike DescribeConfigs, it repeats each value as it was given.
    configs: describe(topicResource(configs)).map((one) => ({
      ...one,
      value: configs.get(one.name) ?? one.value,
    })),
  };
}

function assignmentsOf(
  cluster: ClusterState,
  { partitionCount, replicationFactor, assignments }: NewTopic,
): number[][] | Refusal {
  if (assignments.length === 0) {
    const factor = replicationFactor === DEFAULT ? BROKER_IDS.length : replicationFactor;
    return place(cluster, 0, partitionCount === DEFAULT ? 1 : partitionCount, factor);
  }
  if (partitionCount !== DEFAULT || replicationFactor !== DEFAULT)
    return refusal(
      'INVALID_REQUEST',
      'With an assignment, the numbers of partitions and replicas must be -1.',
    );
  const sorted = assignments.toSorted((a, b) => a.partition - b.partition);
  if (sorted.some(({ partition }, index) => partition !== index))
    return refusal('INVALID_REPLICA_ASSIGNMENT', 'The partitions must count up from 0.');
  const lists = sorted.map(({ replicas }) => replicas);
  return checked(cluster, lists, lists[0]?.length ?? 0);
}

function grow(
  cluster: ClusterState,
  { name, count, assignments }: Growth,
  validateOnly: boolean,
): Refusal | undefined {
  const topic = cluster.controller.topics.get(name);
  if (!topic) return refusal('UNKNOWN_TOPIC_OR_PARTITION', 'There is no such topic.');
  const present = topic.partitions.length;
  if (count <= present) return refusal('INVALID_PARTITIONS', `Topic already has ${present} partition(s).`);
  if (assignments && assignments.length !== count - present)
    return refusal(
      'INVALID_REPLICA_ASSIGNMENT',
      `${count - present} new partition(s) need as many assignments.`,
    );
  const factor = topic.partitions[0]?.replicas.length ?? 0;
  const lists = assignments?.map(({ replicas }) => replicas);
  const added = lists ? checked(cluster, lists, factor) : place(cluster, present, count, factor);
  if ('errorCode' in added) return added;
  if (!validateOnly) topic.grow(added);
  return undefined;
}

/** The replicas of the partitions from `first` up to `count`. */
function place(cluster: ClusterState, first: number, count: number, factor: number): number[][] | Refusal {
  if (factor < 1) return refusal('INVALID_REPLICATION_FACTOR', 'A topic needs at least one replica.');
  if (count < 1) return refusal('INVALID_PARTITIONS', 'A topic needs at least one partition.');
  if (factor > BROKER_IDS.length)
    return refusal(
      'INVALID_REPLICATION_FACTOR',
      `There are only ${BROKER_IDS.length} brokers for ${factor} replicas.`,
    );
  const active = BROKER_IDS.filter(cluster.brokers.isActive);
  // Fenced brokers come last: they get replicas, but cannot lead.
  const brokers = factor <= active.length ? active : [...new Set([...active, ...BROKER_IDS])];
  return checkRoom(cluster, count - first) ?? spreadReplicas(count, factor, brokers).slice(first);
}

function checked(cluster: ClusterState, lists: number[][], factor: number): number[][] | Refusal {
  const isSound = (replicas: number[]): boolean =>
    replicas.length === factor &&
    BROKER_IDS.filter((broker) => replicas.includes(broker)).length === factor &&
    replicas.some(cluster.brokers.isActive);
  if (lists.every(isSound)) return checkRoom(cluster, lists.length) ?? lists;
  return refusal(
    'INVALID_REPLICA_ASSIGNMENT',
    'Each partition needs equally many distinct, known brokers, and one of them running.',
  );
}

function checkRoom({ controller }: ClusterState, added: number): Refusal | undefined {
  const present = [...controller.topics.values()].reduce((sum, { partitions }) => sum + partitions.length, 0);
  return present + added > LIMITS.watchedPartitions
    ? refusal(
        'POLICY_VIOLATION',
        `The embedded cluster holds ${LIMITS.watchedPartitions} partitions at most.`,
      )
    : undefined;
}
