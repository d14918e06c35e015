import { getOrAdd } from '@/lib/collections';
import type { SentBatch } from '@/lib/core/events/types';
import type { RequestOf } from '@/server/wire/api';
import { Produce } from '@/server/wire/generated/produce';
import { decodeRequest, decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';
import { type BatchHeader, decodeBatchHeader, decodeRecords, splitBatches } from '@/server/wire/record-batch';
import { flatPartitions, mapPartitions, partitionKey, type Topics } from '@/server/wire/topics';
import type { Arrival, MessageRequest, MessageSource, Origin, Reader, Sender, WireBatch } from './reader';

type ProduceRequest = Omit<RequestOf<typeof Produce>, 'topics'> & {
  topics: Topics<{ partition: number; records: Buffer | null }>;
};

/** With its topics' names, in any version. */
export function readProduce({ frame, topicNames }: Arrival): ProduceRequest {
  const { transactionalId, acks, timeoutMs, topics } = decodeRequest(Produce, frame);
  return { transactionalId, acks, timeoutMs, topics: topicNames.fill(topics) };
}

/** Gives this error for every partition. */
export function produceRefusal(header: RequestHeader, request: ProduceRequest, errorCode: number): Buffer {
  const topics = mapPartitions(request.topics, ({ partition }) => ({ partition, errorCode }));
  return encodeResponse(Produce, header, { topics });
}

/** One Produce on its way. */
class SentProduce implements MessageRequest {
  constructor(
    readonly facts: MessageRequest['facts'],
    readonly attempts: number[],
    readonly topics: string[],
    private readonly arrival: Arrival,
    private readonly request: ProduceRequest,
    /** The run's numbers for its partitions when it came: a topic may be deleted before the answer comes. */
    private readonly numbers: Map<string, number>,
  ) {}

  readAnswer(frame: Buffer): ReturnType<MessageRequest['readAnswer']> {
    const { header, topicNames } = this.arrival;
    const topics = topicNames.fill(decodeResponse(Produce, header.version, frame).topics);
    const partitions = flatPartitions(topics, ({ partition, errorCode, baseOffset }, topic) => ({
      partition: this.numbers.get(partitionKey({ topic, partition })) ?? -1,
      errorCode,
      offset: baseOffset,
    }));
    return { errorCode: partitions.find(({ errorCode }) => errorCode)?.errorCode ?? 0, partitions };
  }

  refusal(errorCode: number): Buffer {
    return produceRefusal(this.arrival.header, this.request, errorCode);
  }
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
    const request = readProduce(arrival);
    const numbers = new Map<string, number>();
    const wireBatches: WireBatch[] = [];
    flatPartitions(request.topics, ({ partition, records }, topic) => {
      const number = source.partitionOf(topic, partition);
      numbers.set(partitionKey({ topic, partition }), number);
      for (const batch of splitBatches(records)) {
        const header = decodeBatchHeader(batch);
        wireBatches.push({ topic, partition: number, header, records: decodeRecords(batch, header) });
      }
    });
    if (!wireBatches[0]) return undefined;
    const sender = senderOf(arrival.origin, request, wireBatches[0].header);
    const batches = wireBatches.map((batch) => numbered(batch, sender));
    const messages: number[] = [];
    for (const batch of batches)
      for (const message of batch.messages) if (message > 0) messages.push(message);
    if (messages.some((message, at) => message < (messages[at - 1] ?? 0))) messages.sort((a, b) => a - b);
    const counts = request.topics.map(({ name }) => attempts.get(name));
    return new SentProduce(
      { producer: source.producerOf(sender, messages), api: 'produce', messages, batches, acks: sender.acks },
      messages.map((message) => counts.reduce((most, of) => Math.max(most, of?.[message] ?? 1), 1)),
      wireBatches.map(({ topic }) => topic),
      arrival,
      request,
      numbers,
    );
  }

  return { api: Produce, request: read };
}

function senderOf(
  { participant, door, clientId, connection, broker }: Origin,
  { transactionalId, timeoutMs, acks: asked }: ProduceRequest,
  { producerId, producerEpoch: epoch }: BatchHeader,
): Sender {
  const acks = asked === 0 || asked === 1 ? asked : 'all';
  return {
    participant,
    door,
    clientId,
    connection,
    broker,
    producerId,
    epoch,
    transactionalId,
    acks,
    timeoutMs,
  };
}
