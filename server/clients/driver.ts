import type { GivenToConsumer } from '@/lib/core/clients/group';
import { errorName } from '@/lib/core/kafka/errors';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import type { Network } from '@/server/runtime/runtime';

/**
 * A remote control for one Kafka client library. Only plain data goes in and comes out, and every answer may take
 * time, so the library can as well live in a child process. It decides nothing: what to send again, and when to commit,
 * is up to the application above it.
 */
export type ClientDriver = (options: ClientOptions, listener: ClientListener) => Client;

/** One run's use of a driver. */
export interface DriverLease {
  driver: ClientDriver;
  release(): void;
}

export interface ClientOptions {
  clientId: string;
  /** Loopback ports of the proxy. */
  ports: number[];
  /** Left out, it is the real one. Only a library in this process can be given another. */
  network?: Network;
  requestTimeoutMs?: number;
}

export interface ClientListener {
  /** A producer has given up waiting for this answer, though it shows nothing of that on the wire. */
  timedOut?(timeout: RequestTimeout): void;
  /** This machine, and not the cluster, made the client fail. */
  fail(error: unknown): void;
}

export interface RequestTimeout {
  clientId: string;
  port: number;
  correlationId: number;
  /** As Date.now() gave it. */
  sentAt: number;
  timeoutMs: number;
}

/** One process of an application, as Kafka sees it. Once it is dead, each call to Kafka rejects with Crashed at once. */
export interface Client {
  readonly isDead: boolean;
  /** Keyless records go round the partitions, from the one that `seed` names. */
  producer(settings: ProducerOptions, seed?: number): Producer;
  /** When it gives up, its client dies with it. */
  consumer(options: ConsumerOptions): Consumer;
  /** For a client with threads of its own, which would go on sending while its application stands still. */
  whileFrozen?(meanwhile: () => Promise<void>): Promise<void>;
  /** Its sockets die, and it opens no more. */
  kill(): void;
  /** Resolves once the other side has read everything that was written, which matters with acks=0. */
  close(): Promise<void>;
}

/** What is left out keeps the library's default. */
export type ProducerOptions = Partial<ProducerSettings> &
  Pick<ProducerSettings, 'acks' | 'retries' | 'retry.backoff.ms'>;

export interface ClientRecord {
  key?: string | null;
  value: string | null;
  headers?: Record<string, string>;
  partition?: number;
}

export interface Position {
  partition: number;
  offset: number;
}

export interface Producer {
  /** With a topic, its metadata is loaded too. */
  connect(topic?: string): Promise<void>;
  /** Resolves once one more send can overlap those under way, and keep its place among them. */
  takeTurn(): Promise<void>;
  /** Where the record would go that has this key, and stands at `index` in the next send. */
  partitionOf(key: string | null, index: number, partitions: number): Promise<number>;
  /** Sends belong to the transaction from here on. */
  begin(): Promise<void>;
  send(topic: string, records: ClientRecord[]): Promise<void>;
  /** Makes this consumer's next offset part of the transaction. */
  sendOffset(group: string, topic: string, next: Position): Promise<void>;
  commit(): Promise<void>;
  abort(): Promise<void>;
}

/** What is undefined keeps the library's default. */
export interface ConsumerOptions extends GivenToConsumer {
  'group.id': string;
  'group.instance.id'?: string;
  'fetch.max.wait.ms': number;
  topic: string;
}

/** The flags say where it stands among the records that one poll of the library returned. */
export type Polled = ClientRecord & Position & { isFirst: boolean; isLast: boolean };

export interface Consumer {
  /** If its first assignment has the partition of `startAt`, it reads that from there, whatever is committed. */
  join(how: { paused: boolean; startAt?: Position }): Promise<void>;
  /** One that joined paused begins to fetch. */
  resume(): Promise<void>;
  /**
   * The next record, or undefined after `stopPolling`. Asking tells the client that the one before is handled, and
   * may be committed automatically.
   */
  poll(): Promise<Polled | undefined>;
  stopPolling(): void;
  /** Resolves once the application has taken all that the client has fetched so far. */
  drained(): Promise<void>;
  commit(next: Position[]): Promise<void>;
  /** After a refused commit: gives back the rest of the poll, and `again`. They come anew if it keeps their partition. */
  goBack(refusal: unknown, again?: Position): Promise<void>;
  /** Its client sends nothing meanwhile, not even a heartbeat. */
  whileFrozen(meanwhile: () => Promise<void>): Promise<void>;
  /** Leaves the group in good order. An automatic commit covers what the application has taken, and no more. */
  leave(): Promise<void>;
}

/** The process that a client stands for has died. */
export class Crashed extends Error {
  override readonly name = 'Crashed';
}

export function rootCauseOf(error: unknown): unknown {
  const { cause } = error as { cause?: unknown };
  return cause && cause !== error ? rootCauseOf(cause) : error;
}

/** Kafka's name for a broker's error, or else the class of the library's own. */
export function errorNameOf(error: unknown): string {
  const { code, name } = rootCauseOf(error) as { code?: unknown; name?: string };
  return typeof code === 'number' ? errorName(code) : (name ?? 'Error');
}
