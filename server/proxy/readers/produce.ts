import { getOrAdd } from '@/lib/collections';
import type { SentBatch } from '@/lib/core/events/types';
import type { RequestOf } from '@/server/wire/api';
import { Produce } from '@/server/wire/generated/produce';
import { decodeRequest, decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import { decodeBatchHeader, decodeRecords, splitBatches } from '@/server/wire/record-batch';
import { flatPartitions, mapPartitions, type Topics } from '@/server/wire/topics';
import type { Arrival, MessageRequest, MessageSource, Reader, Sender, WireBatch } from './reader';

type ProduceRequest = Omit<RequestOf<typeof Produce>, 'topics'> & {
  topics: Topics<{ partition: number; records: Buffer | null }>;
};

/** With its topics' names, in any version. */
export function readProduce({ frame, topicNames }: Arrival): ProduceRequest {
  const request = decodeRequest(Produce, frame);
  return { ...request, topics: topicNames.fill(request.topics) };
}

/** Gives this error for every partition. */
export function produceRefusal(header: RequestHeader, request: ProduceRequest, errorCode: number): Buffer {
  const topics = mapPartitions(request.topics, ({ partition }) => ({ partition, errorCode }));
  return encodeResponse(Produce, header, { topics });
}

/** Reads which messages a request carries, and counts their attempts. */
export function produceReader(source: MessageSource): Reader {
  /** By topic, then message. A service may write what follows from one message to several. */
  const attempts = new Map<string, number[]>();

  function numbered(batch: WireBatch, sender: Sender): SentBatch {
    const messages = source.identify(batch, sender);
    const counts = getOrAdd(attempts, batch.topic, () => [0]);
    const attempt = (counts[messages[0] ?? 0] ?? 0) + 1;
    for (const message of messages) if (message > 0) counts[message] = (counts[message] ?? 0) + 1;
    const { producerId, producerEpoch: epoch, baseSequence: sequence, transactional } = batch.header;
    return { partition: batch.partition, producerId, epoch, sequence, transactional, messages, attempt };
  }

  function read(arrival: Arrival): MessageRequest | undefined {
    const { header, origin, topicNames } = arrival;
    const request = readProduce(arrival);
    // The numbers are those of now: a topic may be deleted before the answer comes.
    const numbers = new Map<string, number>();
    const wireBatches = flatPartitions(request.topics, ({ partition, records }, topic) => {
      const number = source.partitionOf(topic, partition);
      numbers.set(`${topic} ${partition}`, number);
      return splitBatches(records).map((batch): WireBatch => {
        const header = decodeBatchHeader(batch);
        return { topic, partition: number, header, records: decodeRecords(batch, header) };
      });
    }).flat();
    if (!wireBatches[0]) return undefined;
    const { producerId, producerEpoch: epoch } = wireBatches[0].header;
    const { transactionalId, timeoutMs } = request;
    const acks = request.acks === 0 || request.acks === 1 ? request.acks : 'all';
    const sender = { ...origin, producerId, epoch, transactionalId, acks, timeoutMs } as const;
    const batches = wireBatches.map((batch) => numbered(batch, sender));
    const messages = batches.flatMap((batch) => batch.messages.filter(Boolean)).sort((a, b) => a - b);
    const counts = request.topics.map(({ name }) => attempts.get(name));
    return {
      facts: { producer: source.producerOf(sender, messages), api: 'produce', messages, batches, acks },
      attempts: messages.map((message) => counts.reduce((most, of) => Math.max(most, of?.[message] ?? 1), 1)),
      topics: wireBatches.map(({ topic }) => topic),
      readAnswer: (answer) => {
        const topics = topicNames.fill(decodeResponse(Produce, header.version, answer).topics);
        const partitions = flatPartitions(topics, ({ partition, errorCode, baseOffset }, topic) => ({
          partition: numbers.get(`${topic} ${partition}`) ?? -1,
          errorCode,
          offset: baseOffset,
        }));
        return { errorCode: partitions.find(({ errorCode }) => errorCode)?.errorCode ?? 0, partitions };
      },
      refusal: (errorCode) => produceRefusal(header, request, errorCode),
    };
  }

  return { api: Produce, request: read };
}
