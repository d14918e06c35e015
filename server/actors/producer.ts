import { setImmediate as nextTick } from 'node:timers/promises';
import type { Producer as KafkaProducer, Transaction } from 'kafkajs';
import type { ProducerSettings } from '@/lib/scenario/types';
import { Client } from './client';
import { SeededPartitioner } from './partitioner';
import { transferRecord } from './transfer';

const CLIENT_ID_PREFIX = 'acklab-producer-';

export function producerNumberOf(clientId: string | null): number {
  return Number(clientId?.slice(CLIENT_ID_PREFIX.length)) || 0;
}

export interface RequestTimeout {
  clientId: string;
  port: number;
  correlationId: number;
  /** As Date.now() gave it. */
  sentAt: number;
  timeoutMs: number;
}

export interface ProducerWiring {
  ports: number[];
  topic: string;
  seed: number;
  /** Makes the scenario's transactional id unique to the run. */
  transactionalId(written: string): string;
  onTimeout(timeout: RequestTimeout): void;
  fail(error: unknown): void;
}

/** One KafkaJS producer: one process, one producer id. */
export class Producer {
  readonly client: Client;
  readonly partitioner: SeededPartitioner;
  readonly transactionalId: string | undefined;
  private readonly producer: KafkaProducer;
  private lastTurn: Promise<void> = Promise.resolve();

  constructor(
    readonly number: number,
    readonly settings: ProducerSettings,
    private readonly wiring: ProducerWiring,
  ) {
    const clientId = `${CLIENT_ID_PREFIX}${number}`;
    const timeoutMs = settings['request.timeout.ms'];
    const writtenId = settings['transactional.id'];
    this.transactionalId = writtenId === null ? undefined : wiring.transactionalId(writtenId);
    this.client = new Client({
      clientId,
      ports: wiring.ports,
      requestTimeoutMs: timeoutMs,
      fail: wiring.fail,
    });
    this.partitioner = new SeededPartitioner(wiring.seed);
    this.producer = this.client.kafka.producer({
      createPartitioner: () => this.partitioner.choose,
      allowAutoTopicCreation: false,
      idempotent: settings['enable.idempotence'],
      maxInFlightRequests: settings['max.in.flight.requests.per.connection'],
      transactionalId: this.transactionalId,
      transactionTimeout: settings['transaction.timeout.ms'],
      retry: { retries: settings.retries, initialRetryTime: settings['retry.backoff.ms'] },
    });
    this.producer.on(this.producer.events.REQUEST_TIMEOUT, ({ payload: { broker, correlationId, sentAt } }) =>
      wiring.onTimeout({ clientId, port: Number(broker.split(':')[1]), correlationId, sentAt, timeoutMs }),
    );
  }

  connect(): Promise<void> {
    return this.client.whileAlive(async () => {
      await this.producer.connect();
      // An empty send only loads the topic's metadata. Sends that wait for it together can swap places.
      await this.producer.send({ topic: this.wiring.topic, messages: [] });
    });
  }

  /** Overlapping sends start a tick apart and never queue for a connection: KafkaJS would swap the last two. */
  takeTurn(): Promise<void> {
    this.lastTurn = this.lastTurn.then(async () => {
      await nextTick();
      await this.client.socketsReady();
      await nextTick();
    });
    return this.lastTurn;
  }

  beginTransaction(): Promise<Transaction> {
    return this.client.whileAlive(() => this.producer.transaction());
  }

  async send(messages: number[], keys: number, transaction?: Transaction): Promise<void> {
    const acks = this.settings.acks === 'all' ? -1 : this.settings.acks;
    const records = messages.map((message) => transferRecord(message, keys));
    const sender = transaction ?? this.producer;
    await this.client.whileAlive(() => sender.send({ topic: this.wiring.topic, acks, messages: records }));
  }
}
