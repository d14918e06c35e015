import { isDeepStrictEqual } from 'node:util';
import { compilePattern } from '../patterns';
import type { Controller } from '../replication/controller';
import type { Topic } from '../replication/topic';
import { SETTINGS } from '../settings';
import { ASSIGNORS, type AssignorName, isAssignor } from './assignors';
import { keysOf } from './partition-keys';
import type { ConsumerMember, StoredConsumerGroup } from './stored';
import { winner } from './vote';

// How a group of the `consumer` protocol gets from its members' subscriptions to their targets.

export const NEW_CONSUMER_GROUP: StoredConsumerGroup = {
  kind: 'consumer',
  groupEpoch: 1,
  assignmentEpoch: 1,
  assignedAt: Number.NEGATIVE_INFINITY,
  topicsSeen: '',
  patterns: { topics: new Map(), at: 0, topicsCreated: 0 },
  members: new Map(),
};

export const NEWCOMER: Omit<ConsumerMember, 'memberId'> = {
  groupInstanceId: null,
  clientId: '',
  rackId: null,
  rebalanceTimeoutMs: -1,
  topicNames: [],
  pattern: '',
  assignor: null,
  epoch: 0,
  previousEpoch: -1,
  state: 'stable',
  assigned: new Map(),
  revoking: new Map(),
  target: [],
  classic: null,
};

export function subscribedNames({ patterns }: StoredConsumerGroup, member: ConsumerMember): string[] {
  return [...member.topicNames, ...(patterns.topics.get(member.pattern) ?? [])];
}

export function subscribedTopics(
  group: StoredConsumerGroup,
  members: Iterable<ConsumerMember>,
  controller: Controller,
): Topic[] {
  const names = new Set([...members].flatMap((member) => subscribedNames(group, member)));
  return [...names].sort().flatMap((name) => controller.topics.get(name) ?? []);
}

export function topicsSeenBy(group: StoredConsumerGroup, controller: Controller): string {
  return subscribedTopics(group, group.members.values(), controller)
    .map(({ id, partitions }) => `${id} ${partitions.length}`)
    .join();
}

/** Raises the group epoch if `hasChanged`, or if a subscribed topic has come, gone or grown. */
export function withEpochRaised(
  group: StoredConsumerGroup,
  hasChanged: boolean,
  controller: Controller,
): StoredConsumerGroup {
  const topicsSeen = topicsSeenBy(group, controller);
  if (!hasChanged && topicsSeen === group.topicsSeen) return group;
  const inUse = new Set([...group.members.values()].map(({ pattern }) => pattern));
  const topics = new Map([...group.patterns.topics].filter(([pattern]) => inUse.has(pattern)));
  return { ...group, groupEpoch: group.groupEpoch + 1, topicsSeen, patterns: { ...group.patterns, topics } };
}

/** Looks the patterns up if one is new or a topic is, but like Kafka not more often than every ten seconds. */
export function withPatternsResolved(
  group: StoredConsumerGroup,
  controller: Controller,
  now: number,
): StoredConsumerGroup {
  const { topics: before, at, topicsCreated } = group.patterns;
  const sources = [...group.members.values()].flatMap(({ pattern }) => pattern || []);
  const isDue = topicsCreated !== controller.topicsCreated || sources.some((source) => !before.has(source));
  if (sources.length === 0 || !isDue || (before.size > 0 && now <= at + SETTINGS.patternRefreshMs))
    return group;
  const names = [...controller.topics.keys()].sort();
  const topics = new Map(
    [...new Set(sources)].map((source) => [source, names.filter(compilePattern(source) ?? (() => false))]),
  );
  const hasChanged = [...topics].some(
    ([source, found]) => !isDeepStrictEqual(found, before.get(source) ?? []),
  );
  const patterns = { topics, at: now, topicsCreated: controller.topicsCreated };
  return withEpochRaised({ ...group, patterns }, hasChanged, controller);
}

/** The one that most members ask for. */
export function assignorOf({ members }: StoredConsumerGroup): AssignorName {
  const name = winner([...members.values()].flatMap(({ assignor }) => assignor ?? []));
  return isAssignor(name) ? name : 'uniform';
}

export function withNewTargets(
  group: StoredConsumerGroup,
  controller: Controller,
  now: number,
): StoredConsumerGroup {
  const subscribers = [...group.members.values()].map((member) => ({
    ...member,
    member,
    topicIds: new Set(subscribedTopics(group, [member], controller).map(({ id }) => id)),
  }));
  const topics = subscribedTopics(group, group.members.values(), controller).map(
    ({ id, partitions }) => [id, keysOf([{ topicId: id, partitions: [...partitions.keys()] }])] as const,
  );
  const targets = ASSIGNORS[assignorOf(group)](subscribers, new Map(topics));
  const members = subscribers.map(
    (one) => [one.memberId, { ...one.member, target: targets.get(one) ?? [] }] as const,
  );
  return { ...group, assignmentEpoch: group.groupEpoch, assignedAt: now, members: new Map(members) };
}
