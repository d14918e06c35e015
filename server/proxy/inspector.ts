import type { Emit, SentBatch } from '@/lib/events/types';
import type { RequestOf } from '@/server/wire/api';
import { EndTxn } from '@/server/wire/apis/end-txn';
import { Produce } from '@/server/wire/apis/produce';
import { decodeRequest, type RequestHeader } from '@/server/wire/messages';
import { decodeBatchHeader, decodeRecords, type KafkaRecord, splitBatches } from '@/server/wire/record-batch';
import { Exchange, type RequestFacts } from './exchange';

export interface InspectorOptions {
  identify(record: KafkaRecord): number;
  producerOf(clientId: string | null): number;
  /** The messages of that producer's open transaction, sent yet or not. */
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
    if (header.apiKey === EndTxn.key) return this.inspectEnd(decodeRequest(EndTxn, frame).commit, arrival);
    return undefined;
  }

  private inspectProduce(
    { acks, topics }: RequestOf<typeof Produce>,
    arrival: Arrival,
  ): Exchange | undefined {
    const batches = topics.flatMap(({ partitions }) =>
      partitions.flatMap(({ partition, records }) =>
        splitBatches(records).map((batch) => this.read(batch, partition)),
      ),
    );
    if (batches.length === 0) return undefined;
    const messages = batches.flatMap((batch) => batch.messages).sort((a, b) => a - b);
    const attempts = messages.map((message) => this.produceAttempts[message] ?? 1);
    const written = acks === 0 || acks === 1 ? acks : 'all';
    const facts: RequestFacts = {
      ...this.address(arrival),
      api: 'produce',
      messages,
      batches,
      acks: written,
    };
    return new Exchange(facts, attempts, arrival.header, topics[0]?.name ?? '', this.options.emit);
  }

  private inspectEnd(commit: boolean, arrival: Arrival): Exchange {
    const address = this.address(arrival);
    const messages = this.options.transactionOf(address.producer);
    const attempt = (this.endAttempts.get(messages[0] ?? 0) ?? 0) + 1;
    this.endAttempts.set(messages[0] ?? 0, attempt);
    const facts: RequestFacts = { ...address, api: 'end-txn', messages, batches: [], commit };
    return new Exchange(facts, Array(messages.length).fill(attempt), arrival.header, '', this.options.emit);
  }

  private address({
    header,
    connection,
    broker,
  }: Arrival): Omit<RequestFacts, 'api' | 'messages' | 'batches'> {
    const producer = this.options.producerOf(header.clientId);
    return { type: 'request', request: ++this.requests, producer, connection, broker };
  }

  private read(batch: Buffer, partition: number): SentBatch {
    const header = decodeBatchHeader(batch);
    const messages = decodeRecords(batch, header).map(this.options.identify);
    for (const message of messages) this.produceAttempts[message] = (this.produceAttempts[message] ?? 0) + 1;
    const { producerId, producerEpoch: epoch, baseSequence: sequence, transactional } = header;
    const attempt = this.produceAttempts[messages[0] ?? 0] ?? 1;
    return { partition, producerId, epoch, sequence, transactional, messages, attempt };
  }
}
