import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { RequestOf, ResponseDraft } from '@/server/wire/api';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { byTopic, mapPartitions } from '@/server/wire/topics';
import type { GroupCoordinator, GroupOffset } from '../coordinators/group-coordinator';
import { OFFSETS_PARTITION } from '../coordinators/transaction';
import { SETTINGS } from '../settings';
import { type Broker, handler } from './handler';

type Commit = Pick<RequestOf<typeof TxnOffsetCommit>, 'groupId' | 'topics'>;

/** Stores the offsets that are sound in themselves, and answers for each one. */
async function commitWith(
  { groupId, topics }: Commit,
  { id, cluster }: Broker,
  store: (coordinator: GroupCoordinator, offsets: GroupOffset[]) => Promise<number> | number,
): Promise<ResponseDraft<typeof OffsetCommit>> {
  const sound: GroupOffset[] = [];
  const checked = mapPartitions(topics, ({ partition, offset, leaderEpoch, metadata }, topic) => {
    if (!cluster.controller.find(topic, partition))
      return { partition, flaw: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
    if ((metadata?.length ?? 0) > SETTINGS.maxOffsetMetadataLength) {
      return { partition, flaw: ERROR_CODES.OFFSET_METADATA_TOO_LARGE };
    }
    sound.push({ groupId, topic, partition, offset, leaderEpoch, metadata });
    return { partition };
  });
  const coordinator = cluster.groups.on(id);
  const errorCode = coordinator ? await store(coordinator, sound) : ERROR_CODES.NOT_COORDINATOR;
  return {
    topics: mapPartitions(checked, ({ partition, flaw }) => ({ partition, errorCode: flaw ?? errorCode })),
  };
}

export const offsetCommit = handler(OffsetCommit, 7, (request, broker) =>
  commitWith(request, broker, (coordinator, offsets) => coordinator.commit(request, offsets, null)),
);

export const txnOffsetCommit = handler(TxnOffsetCommit, 3, (request, broker) =>
  commitWith(
    request,
    broker,
    (coordinator, offsets) =>
      broker.cluster.verify(request.transactionalId, request, OFFSETS_PARTITION) ||
      coordinator.commit(request, offsets, request.producerId),
  ),
);

export const offsetFetch = handler(OffsetFetch, 7, async (request, { id, cluster }, version) => {
  const stored = await cluster.groups.on(id)?.offsetsOf(request.groupId);
  if (!stored || stored.errorCode) {
    const errorCode = stored?.errorCode ?? ERROR_CODES.NOT_COORDINATOR;
    // Version 1 has no error of its own, only those of partitions.
    const asked = version < 2 ? (request.topics ?? []) : [];
    return { errorCode, topics: mapPartitions(asked, (partition) => ({ partition, errorCode })) };
  }
  const { committed, pending } = stored;
  const asked = request.topics ?? byTopic(committed, ({ partition }) => partition);
  const topics = mapPartitions(asked, (partition, topic) => {
    const isAsked = (offset: GroupOffset): boolean =>
      offset.topic === topic && offset.partition === partition;
    if (request.requireStable && pending.some(isAsked)) {
      return { partition, metadata: '', errorCode: ERROR_CODES.UNSTABLE_OFFSET_COMMIT };
    }
    const found = committed.find(isAsked);
    return {
      partition,
      offset: found?.offset,
      leaderEpoch: found?.leaderEpoch,
      metadata: found?.metadata ?? '',
    };
  });
  return { topics };
});
