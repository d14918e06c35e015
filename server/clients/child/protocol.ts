// What passes between acklab and a driver in drivers/: one JSON object a line, on its standard input and output.
import type { Properties } from '@/lib/core/clients/types';
import type { ClientRecord, Position } from '@/server/clients/driver';

interface Offsets {
  topic: string;
  offsets: Position[];
}

/** A driver makes these calls of its library in order, on one thread. Only `ping` overtakes, and only `send` answers later. */
export type Call =
  | { call: 'ping' | 'initTransactions' | 'begin' | 'commit' | 'abort' | 'resume' }
  | { call: 'producer'; config: Properties }
  /** Gives the number of partitions. librdkafka gives null if no broker answers. */
  | { call: 'metadata'; topic: string }
  /** Answered once each record has its outcome, with the first error among them. */
  | { call: 'send'; topic: string; records: ClientRecord[] }
  /** Subscribes. In its first assignment it reads the partitions of `offsets` from there. Paused, it waits for `resume`. */
  | ({ call: 'consumer'; config: Properties; paused?: boolean } & Offsets)
  /** Partitions that it no longer has are passed over. */
  | ({ call: 'seek' } & Offsets)
  | { call: 'poll'; ms: number }
  | ({ call: 'sendOffsets' | 'commitOffsets' } & Offsets)
  /** Closes producer and consumer in good order. The driver can then serve another application. */
  | { call: 'close' };

export type Caller = <Value = void>(call: Call) => Promise<Value>;

export interface PolledRecords {
  records: (ClientRecord & Position)[];
}

export interface Answer {
  /** That of the call. */
  id: number;
  value?: unknown;
  /** `code` is Kafka's, where a broker gave the error. */
  error?: { name: string; message?: string; code?: number };
}
