import kafkajs, { type EachMessagePayload, type Consumer as KafkaConsumer, type Producer } from 'kafkajs';
import pLimit from 'p-limit';
import type { ConsumerSettings } from '@/lib/scenario/types';
import { Client, Crashed } from './client';
import { MESSAGE_HEADER } from './transfer';

const CLIENT_ID_PREFIX = 'acklab-consumer-';

/** Joining costs as much as ten messages. When a whole room starts at once, it would hold up every producer. */
const joinInTurn = pLimit(4);

export function consumerNumberOf(clientId: string | null): number {
  return Number(clientId?.slice(CLIENT_ID_PREFIX.length)) || 0;
}

export interface ConsumerWiring {
  ports: number[];
  names: { input: string; output: string; group: string };
  transactionalId: string;
  /** It waits for its turn to join, polls seldom, and ends without leaving its group. */
  frugal: boolean;
  fail(error: unknown): void;
  awaitMarkers(transactionalId: string): Promise<void>;
}

export interface Delivered {
  message: number;
  partition: number;
  offset: number;
}

/** The world outside Kafka, as one consumer sees it. */
export interface ConsumerWork {
  book(record: Delivered): void;
  /** Between booking and committing, in whichever order they come. It throws if the consumer dies there. */
  between(record: Delivered): Promise<void>;
  handled(record: Delivered): void;
}

/** One KafkaJS consumer, with the producer of its output: one process. */
export class Consumer {
  readonly client: Client;
  private readonly consumer: KafkaConsumer;
  private readonly producer: Producer;

  constructor(
    readonly number: number,
    private readonly settings: ConsumerSettings,
    private readonly wiring: ConsumerWiring,
    private readonly work: ConsumerWork,
  ) {
    const clientId = `${CLIENT_ID_PREFIX}${number}`;
    this.client = new Client({ clientId, ports: wiring.ports, requestTimeoutMs: 30_000, fail: wiring.fail });
    this.consumer = this.client.kafka.consumer({
      groupId: wiring.names.group,
      readUncommitted: settings['isolation.level'] === 'read_uncommitted',
      allowAutoTopicCreation: false,
      // A successor waits for the shorter of the session and the rebalance timeout.
      rebalanceTimeout: 500,
      // Leaving the group and finding a new leader both wait for the poll under way.
      maxWaitTimeInMs: wiring.frugal ? 500 : 50,
      retry: { retries: 8, restartOnFailure: async () => false },
    });
    this.producer = this.client.kafka.producer({
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      allowAutoTopicCreation: false,
      idempotent: true,
      transactionalId: settings.commit === 'transaction' ? wiring.transactionalId : undefined,
    });
  }

  /** Consumes until the process dies or meets an error, and then rejects. */
  consume(): Promise<never> {
    return this.client.whileAlive(async () => {
      const failed = new Promise<never>((_, reject) => {
        this.consumer.on(this.consumer.events.CRASH, ({ payload }) => reject(payload.error));
      });
      const join = (): Promise<void> => this.client.whileAlive(() => this.join());
      return (await Promise.all([failed, this.wiring.frugal ? joinInTurn(join) : join()]))[0];
    });
  }

  /** Leaves the group in good order, so that the group can be deleted. */
  async leave(): Promise<void> {
    if (this.wiring.frugal) return this.crash();
    await this.consumer.disconnect();
    await this.client.close();
  }

  crash(): void {
    this.client.crash();
    // It stops KafkaJS's fetch loop. It may never settle, and no request gets out any more.
    this.consumer.disconnect().catch(() => undefined);
  }

  private async join(): Promise<void> {
    if (this.settings.output) await this.producer.connect();
    await this.consumer.connect();
    await this.consumer.subscribe({ topic: this.wiring.names.input, fromBeginning: true });
    await this.consumer.run({
      autoCommit: this.settings.commit === 'auto',
      // After an error KafkaJS would repeat the record with a producer that may be of no more use.
      eachMessage: (payload) => this.handle(payload).catch((error: unknown) => this.die(error)),
    });
  }

  private die(error: unknown): Promise<never> {
    if (!(error instanceof Crashed)) this.crash();
    return new Promise(() => undefined);
  }

  private async handle({ topic, partition, message }: EachMessagePayload): Promise<void> {
    if (this.client.isDead) throw new Crashed();
    const record = {
      message: Number(message.headers?.[MESSAGE_HEADER]),
      partition,
      offset: Number(message.offset),
    };
    const next = { partition, offset: String(record.offset + 1) };
    const { key, value, headers } = message;
    const output = { topic: this.wiring.names.output, messages: [{ key, value, headers, partition }] };
    const commit = (): Promise<void> => this.consumer.commitOffsets([{ topic, ...next }]);

    if (this.settings.commit === 'transaction') {
      await this.wiring.awaitMarkers(this.wiring.transactionalId);
      const transaction = await this.producer.transaction();
      this.work.book(record);
      await transaction.send(output);
      await this.work.between(record);
      const consumerGroupId = this.wiring.names.group;
      await transaction.sendOffsets({ consumerGroupId, topics: [{ topic, partitions: [next] }] });
      await transaction.commit();
    } else if (this.settings.commit === 'before') {
      await commit();
      await this.work.between(record);
      this.work.book(record);
      if (this.settings.output) await this.producer.send(output);
    } else {
      this.work.book(record);
      if (this.settings.output) await this.producer.send(output);
      await this.work.between(record);
      if (this.settings.commit === 'after') await commit();
    }
    this.work.handled(record);
  }
}
