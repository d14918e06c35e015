import type { ResponseOf } from '@/server/wire/api';
import { Fetch } from '@/server/wire/generated/fetch';
import { decodeRequest, decodeResponse } from '@/server/wire/messages';
import { decodeBatchHeader, splitBatches } from '@/server/wire/record-batch';
import { flatPartitions, partitionKey } from '@/server/wire/topics';
import type { Arrival, GroupObserver, Reader, WireDelivery, WireOffset } from './reader';

type Answered = ResponseOf<typeof Fetch>['topics'][number]['partitions'][number];

/** A broker lists aborted transactions only for a read_committed client, which drops each up to its marker. */
function readableBatches({ records, abortedTransactions }: Answered, from: number): WireDelivery['batches'] {
  const aborted = new Set(abortedTransactions);
  return splitBatches(records).flatMap((bytes) => {
    const header = decodeBatchHeader(bytes);
    const last = header.baseOffset + header.lastOffsetDelta;
    const transaction = [...aborted].find(
      ({ producerId, firstOffset }) => producerId === header.producerId && firstOffset <= last,
    );
    if (transaction && header.control) aborted.delete(transaction);
    return header.control || (transaction && header.transactional) || last < from ? [] : { header, bytes };
  });
}

/** Within a fetch session a request names only what has changed (KIP-227). This tells all that it asks for. */
export function fetchReader(group: GroupObserver): Reader {
  const sessions = new Map<string, Map<string, WireOffset>>();
  const askedBy = new WeakMap<Arrival, Map<string, WireOffset>>();
  const request = (arrival: Arrival): undefined => {
    const { frame, origin, topicNames } = arrival;
    const { sessionEpoch, topics, forgottenTopics } = decodeRequest(Fetch, frame);
    const owner = `${origin.door} ${origin.clientId} ${origin.broker}`;
    const asked = new Map(sessionEpoch > 0 ? sessions.get(owner) : undefined);
    sessions.set(owner, asked);
    askedBy.set(arrival, asked);
    flatPartitions(topicNames.fill(forgottenTopics), (partition, topic) =>
      asked.delete(partitionKey({ topic, partition })),
    );
    flatPartitions(topicNames.fill(topics), ({ partition, fetchOffset: offset }, topic) =>
      asked.set(partitionKey({ topic, partition }), { topic, partition, offset }),
    );
    group.fetching(origin, [...asked.values()]);
  };
  const delivery = (frame: Buffer, arrival: Arrival): Promise<void> | undefined => {
    const { topics } = decodeResponse(Fetch, arrival.header.version, frame);
    const deliveries = flatPartitions(arrival.topicNames.fill(topics), (answered, topic) => {
      const asked = askedBy.get(arrival)?.get(partitionKey({ topic, partition: answered.partition }));
      const batches = asked ? readableBatches(answered, asked.offset) : [];
      return asked && batches.length > 0 ? [{ ...asked, batches }] : [];
    }).flat();
    return deliveries.length > 0 ? group.delivering?.(arrival.origin, deliveries) : undefined;
  };
  return { api: Fetch, request, ...(group.delivering && { delivery }) };
}
