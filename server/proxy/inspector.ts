import type { Emit, SentBatch } from '@/lib/events/types';
import type { Acks } from '@/lib/scenario/types';
import type { RequestOf } from '@/server/wire/api';
import { EndTxn } from '@/server/wire/apis/end-txn';
import { Produce } from '@/server/wire/apis/produce';
import { decodeRequest, type RequestHeader } from '@/server/wire/messages';
import { decodeBatchHeader, decodeRecords, type KafkaRecord, splitBatches } from '@/server/wire/record-batch';
import { Exchange, type Place, type RequestFacts } from './exchange';

/** What a request shows of who sent it. */
export interface Sender {
  clientId: string | null;
  producerId: number;
  transactionalId: string | null;
  acks: Acks;
  /** How long a Produce lets the broker wait. */
  timeoutMs?: number;
}

export interface InspectorOptions {
  identify(record: KafkaRecord, topic: string): number;
  /** The run's own number for that partition. */
  partitionOf(topic: string, partition: number): number;
  producerOf(sender: Sender): number;
  /** The messages of that producer's open transaction. */
  transactionOf(producer: number): number[];
  emit: Emit;
}

export interface Arrival {
  frame: Buffer;
  header: RequestHeader;
  connection: number;
  broker: number;
}

/** Reads from the wire which messages a request carries, and counts their attempts. */
export class Inspector {
  private readonly produceAttempts: number[] = [0];
  private readonly endAttempts = new Map<number, number>();
  private requests = 0;

  constructor(private readonly options: InspectorOptions) {}

  /** Gives nothing for a request that involves no message. */
  inspect(arrival: Arrival): Exchange | undefined {
    const { frame, header } = arrival;
    if (header.apiKey === Produce.key) return this.inspectProduce(decodeRequest(Produce, frame), arrival);
    if (header.apiKey === EndTxn.key) return this.inspectEnd(decodeRequest(EndTxn, frame), arrival);
    return undefined;
  }

  private inspectProduce(request: RequestOf<typeof Produce>, arrival: Arrival): Exchange | undefined {
    const places: Place[] = [];
    const batches = request.topics.flatMap(({ name: topic, partitions }) =>
      partitions.flatMap(({ partition, records }) => {
        const place = { topic, partition, number: this.options.partitionOf(topic, partition) };
        places.push(place);
        return splitBatches(records).map((batch) => this.read(batch, place));
      }),
    );
    if (!batches[0]) return undefined;
    const messages = batches.flatMap((batch) => batch.messages).sort((a, b) => a - b);
    const attempts = messages.map((message) => this.produceAttempts[message] ?? 1);
    const { transactionalId, timeoutMs } = request;
    const acks = request.acks === 0 || request.acks === 1 ? request.acks : 'all';
    const sender = { producerId: batches[0].producerId, transactionalId, acks, timeoutMs } as const;
    const facts: RequestFacts = { ...this.address(arrival, sender), api: 'produce', messages, batches, acks };
    return new Exchange(facts, attempts, arrival.header, places, this.options.emit);
  }

  private inspectEnd(
    { producerId, transactionalId, commit }: RequestOf<typeof EndTxn>,
    arrival: Arrival,
  ): Exchange {
    const address = this.address(arrival, { producerId, transactionalId, acks: 'all' });
    const messages = this.options.transactionOf(address.producer);
    const attempt = (this.endAttempts.get(messages[0] ?? 0) ?? 0) + 1;
    this.endAttempts.set(messages[0] ?? 0, attempt);
    const facts: RequestFacts = { ...address, api: 'end-txn', messages, batches: [], commit };
    return new Exchange(facts, Array(messages.length).fill(attempt), arrival.header, [], this.options.emit);
  }

  private address(
    { header, connection, broker }: Arrival,
    sender: Omit<Sender, 'clientId'>,
  ): Omit<RequestFacts, 'api' | 'messages' | 'batches'> {
    const producer = this.options.producerOf({ clientId: header.clientId, ...sender });
    return { type: 'request', request: ++this.requests, producer, connection, broker };
  }

  private read(batch: Buffer, { topic, number: partition }: Place): SentBatch {
    const header = decodeBatchHeader(batch);
    const messages = decodeRecords(batch, header).map((record) => this.options.identify(record, topic));
    const attempt = (this.produceAttempts[messages[0] ?? 0] ?? 0) + 1;
    for (const message of messages) this.produceAttempts[message] = (this.produceAttempts[message] ?? 0) + 1;
    const { producerId, producerEpoch: epoch, baseSequence: sequence, transactional } = header;
    return { partition, producerId, epoch, sequence, transactional, messages, attempt };
  }
}
