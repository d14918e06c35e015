import { EndTxn } from '@/server/wire/generated/end-txn';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { decodeRequest, decodeResponse, encodeResponse } from '@/server/wire/messages';
import { flatPartitions, mapPartitions } from '@/server/wire/topics';
import { Commit } from '../commit';
import type { GroupObserver, Reader } from './reader';

function offsetsReader(
  group: GroupObserver,
  api: typeof OffsetCommit | typeof TxnOffsetCommit,
  name: 'offset-commit' | 'txn-offset-commit',
): Reader {
  // The two have all fields in common that are read or written here.
  const table = api as typeof TxnOffsetCommit;
  return {
    api,
    request: ({ frame, header, origin, topicNames }) => {
      const {
        generationId: generation,
        topics,
        groupId,
        memberId,
        transactionalId,
      } = decodeRequest(table, frame);
      const offsets = flatPartitions(topicNames.fill(topics), ({ partition, offset }, topic) => ({
        topic,
        partition,
        offset,
      }));
      const followed = group.committing(
        { ...origin, groupId, memberId },
        { api: name, transactionalId, generation, offsets },
      );
      return (
        followed &&
        new Commit(origin, followed, {
          errorCodeIn: (answer) =>
            flatPartitions(
              decodeResponse(table, header.version, answer).topics,
              ({ errorCode }) => errorCode,
            ).find(Boolean) ?? 0,
          refusal: (errorCode) =>
            encodeResponse(table, header, {
              topics: mapPartitions(topics, ({ partition }) => ({ partition, errorCode })),
            }),
        })
      );
    },
  };
}

/** Read the requests with which a consumer commits its offsets, alone or in a transaction. */
export function commitReaders(group: GroupObserver): Reader[] {
  const endTxn: Reader = {
    api: EndTxn,
    request: ({ frame, header, origin }) => {
      const { commit, transactionalId } = decodeRequest(EndTxn, frame);
      const followed = group.endingTransaction(origin, commit, transactionalId);
      return (
        followed &&
        new Commit(origin, followed, {
          errorCodeIn: (answer) => decodeResponse(EndTxn, header.version, answer).errorCode,
          refusal: (errorCode) => encodeResponse(EndTxn, header, { errorCode }),
        })
      );
    },
  };
  return [
    offsetsReader(group, OffsetCommit, 'offset-commit'),
    offsetsReader(group, TxnOffsetCommit, 'txn-offset-commit'),
    endTxn,
  ];
}
