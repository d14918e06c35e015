import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import { CONSUMER_PROTOCOL_TYPE } from '@/server/wire/consumer-protocol';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetDelete } from '@/server/wire/generated/offset-delete';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { byTopic, flatPartitions, mapPartitions, NO_TOPIC_ID, type Topics } from '@/server/wire/topics';
import { OFFSETS_PARTITION } from '../coordinators/transaction';
import type { GroupOffset } from '../groups/stored';
import { SETTINGS } from '../settings';
import { coordinatorOn } from './groups';
import { type Broker, handler } from './handler';

const { NONE, NOT_COORDINATOR, UNKNOWN_TOPIC_ID, UNKNOWN_TOPIC_OR_PARTITION } = ERROR_CODES;
const FIRST_VERSION_WITH_TOPIC_IDS = 10;

type Commit = { groupId: string; topics: Topics<Omit<GroupOffset, 'groupId' | 'topic'>> };
type GroupAsked = {
  groupId: string;
  memberId: string | null;
  memberEpoch: number;
  topics: Topics<number> | null;
};
type GroupAnswer = NonNullable<ResponseDraft<typeof OffsetFetch>['groups']>[number];

/** `store` gets the offsets that are sound in themselves. It is not called if none of the partitions exists. */
async function commitWith(
  { groupId, topics }: Commit,
  { cluster: { controller } }: Broker,
  byId: boolean,
  store: (offsets: GroupOffset[]) => Promise<number> | number,
): Promise<ResponseDraft<typeof OffsetCommit>> {
  const known: GroupOffset[] = [];
  const isTooLarge = ({ metadata }: Pick<GroupOffset, 'metadata'>): boolean =>
    (metadata?.length ?? 0) > SETTINGS.maxOffsetMetadataLength;
  const checked = mapPartitions(
    controller.named(topics),
    ({ partition, offset, leaderEpoch, metadata }, topic) => {
      if (!controller.find(topic, partition))
        return { partition, unknown: byId && topic === '' ? UNKNOWN_TOPIC_ID : UNKNOWN_TOPIC_OR_PARTITION };
      known.push({ groupId, topic, partition, offset, leaderEpoch, metadata });
      return { partition, flaw: isTooLarge({ metadata }) ? ERROR_CODES.OFFSET_METADATA_TOO_LARGE : NONE };
    },
  );
  const errorCode = known.length > 0 ? await store(known.filter((offset) => !isTooLarge(offset))) : NONE;
  return {
    topics: mapPartitions(checked, ({ partition, unknown, flaw }) => ({
      partition,
      errorCode: unknown ?? (errorCode || flaw),
    })),
  };
}

/** OffsetCommit: leader epochs from version 6 (KIP-320), static members from 7 (KIP-345), member epochs from 9 and topic ids from 10 (KIP-848). */
export const offsetCommit = handler(OffsetCommit, 10, (request, broker, { version }) =>
  commitWith(request, broker, version >= FIRST_VERSION_WITH_TOPIC_IDS, (offsets) => {
    const coordinator = broker.cluster.groups.on(broker.id);
    if (!coordinator) return NOT_COORDINATOR;
    const claim = { ...request, version, transactional: false };
    return coordinator.checkCommit(request.groupId, claim, offsets) || coordinator.offsets.commit(offsets);
  }),
);

/** TxnOffsetCommit (KIP-98): a member that has lost its place is fenced from version 3 (KIP-447); transaction protocol 2 from 5 (KIP-890). */
export const txnOffsetCommit = handler(TxnOffsetCommit, 5, (request, broker, { version }) =>
  commitWith(request, broker, false, async (offsets) => {
    const coordinator = coordinatorOn(broker, request.groupId);
    if (typeof coordinator === 'number') return coordinator;
    const refusal = coordinator.offsets.isInTransaction(request)
      ? NONE
      : await enterTransaction(request, broker, version);
    const claim = { ...request, version, transactional: true };
    return (
      refusal ||
      coordinator.checkCommit(request.groupId, claim, offsets) ||
      coordinator.offsets.commit(offsets, request)
    );
  }),
);

async function enterTransaction(
  request: RequestOf<typeof TxnOffsetCommit>,
  { cluster }: Broker,
  version: number,
): Promise<number> {
  if (version >= 5) return cluster.addImplicitly(request, OFFSETS_PARTITION);
  const errorCode = cluster.verify(request, OFFSETS_PARTITION);
  return errorCode === ERROR_CODES.TRANSACTION_ABORTABLE && version < 4
    ? ERROR_CODES.INVALID_TXN_STATE
    : errorCode;
}

/**
 * OffsetFetch: all topics from version 2 (KIP-88), only stable offsets from 7 (KIP-447), many groups at once from 8 (KIP-709),
 * member epochs from 9 and topic ids from 10 (KIP-848).
 */
export const offsetFetch = handler(OffsetFetch, 10, async (request, broker, { version }) => {
  const fetchFor = (asked: GroupAsked): Promise<GroupAnswer> =>
    offsetsOf(asked, request.requireStable, broker, version);
  if (version >= 8) return { groups: await Promise.all(request.groups.map(fetchFor)) };
  const { errorCode, topics } = await fetchFor({ ...request, memberId: null, memberEpoch: -1 });
  // Version 1 has no error of its own, only those of partitions.
  if (errorCode && version < 2)
    return { topics: mapPartitions(request.topics ?? [], (partition) => ({ partition, errorCode })) };
  return { errorCode, topics };
});

async function offsetsOf(
  { groupId, memberId, memberEpoch, topics }: GroupAsked,
  requireStable: boolean,
  { id, cluster: { groups, controller } }: Broker,
  version: number,
): Promise<GroupAnswer> {
  const coordinator = groups.on(id);
  if (!coordinator) return { groupId, errorCode: NOT_COORDINATOR };
  const refusal = coordinator.find(groupId)?.checkOffsetFetch(memberId, memberEpoch);
  if (refusal) return { groupId, errorCode: refusal };
  const { errorCode, committed, pending } = await coordinator.offsets.of(groupId);
  if (errorCode) return { groupId, errorCode };
  const asked = topics
    ? controller.named(topics)
    : byTopic(committed, ({ partition }) => partition).map((topic) => ({
        ...topic,
        topicId: controller.topics.get(topic.name)?.id ?? NO_TOPIC_ID,
      }));
  const answers = mapPartitions(asked, (partition, topic) => {
    if (version >= FIRST_VERSION_WITH_TOPIC_IDS && topic === '')
      return { partition, metadata: '', errorCode: UNKNOWN_TOPIC_ID };
    const isAsked = (offset: GroupOffset): boolean =>
      offset.topic === topic && offset.partition === partition;
    if (requireStable && pending.some(isAsked))
      return { partition, metadata: '', errorCode: ERROR_CODES.UNSTABLE_OFFSET_COMMIT };
    const found = committed.find(isAsked);
    return {
      partition,
      offset: found?.offset,
      leaderEpoch: found?.leaderEpoch,
      metadata: found?.metadata ?? '',
    };
  });
  return { groupId, topics: answers };
}

/** OffsetDelete (KIP-496). */
export const offsetDelete = handler(OffsetDelete, 0, async ({ groupId, topics }, broker) => {
  const coordinator = coordinatorOn(broker, groupId);
  if (typeof coordinator === 'number') return { errorCode: coordinator };
  const group = coordinator.find(groupId);
  if (!group) return { errorCode: ERROR_CODES.GROUP_ID_NOT_FOUND };
  if (group.state !== 'Empty' && group.protocolType !== CONSUMER_PROTOCOL_TYPE)
    return { errorCode: ERROR_CODES.NON_EMPTY_GROUP };
  const answers = mapPartitions(topics, ({ partition }, topic) => {
    if (!broker.cluster.controller.find(topic, partition))
      return { partition, errorCode: UNKNOWN_TOPIC_OR_PARTITION };
    return {
      partition,
      errorCode: group.isSubscribedTo(topic) ? ERROR_CODES.GROUP_SUBSCRIBED_TO_TOPIC : NONE,
    };
  });
  const free = flatPartitions(answers, (answer, topic) => ({ ...answer, topic })).filter(
    ({ errorCode }) => !errorCode,
  );
  const errorCode = await coordinator.offsets.delete(groupId, free);
  return errorCode ? { errorCode } : { topics: answers };
});
