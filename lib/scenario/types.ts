import type { ErrorName } from '@/lib/kafka/errors';

export type Acks = 0 | 1 | 'all';

export interface TopicSettings {
  partitions: number;
  'replication.factor': number;
  'min.insync.replicas': number;
  'unclean.leader.election.enable': boolean;
}

export interface ProducerSettings {
  acks: Acks;
  retries: number;
  'retry.backoff.ms': number;
  'request.timeout.ms': number;
  'enable.idempotence': boolean;
  'max.in.flight.requests.per.connection': number;
  'transactional.id': string | null;
  'transaction.timeout.ms': number;
}

export interface ApplicationSettings {
  messages: number;
  intervalMs: number;
  batchSize: number;
  keys: number;
  awaitEachSend: boolean;
  transactionSize: number;
  onError: 'skip' | 'resend' | 'restart';
  source: 'outbox' | 'memory';
}

export interface ConsumerSettings {
  'isolation.level': 'read_committed' | 'read_uncommitted';
  commit: 'before' | 'after' | 'auto' | 'transaction';
  output: boolean;
  deduplicate: boolean;
  start: 'live' | 'after-producer';
}

export interface NetworkSettings {
  latencyMs: number;
}

/** The settings that a change may alter while a run goes on. */
export interface Settings {
  producer: ProducerSettings;
  application: ApplicationSettings;
  network: NetworkSettings;
}

export interface Change {
  message: number;
  producer?: Partial<ProducerSettings>;
  application?: Partial<ApplicationSettings>;
  network?: Partial<NetworkSettings>;
}

/** Exactly one of `message` and `probability` is set. Without `times`, a fault by probability has no limit. */
export interface FaultTrigger {
  message?: number;
  probability?: number;
  times?: number;
}

export type RequestKind = 'produce' | 'end-txn';

export interface RequestTarget {
  request: RequestKind;
  attempt: number;
  holdMs: number;
}

/** What a fault does, apart from when. */
export type FaultAction =
  | ({ kind: 'lose-request' } & RequestTarget)
  | ({ kind: 'lose-ack' } & RequestTarget)
  | ({ kind: 'delay-request'; ms: number } & RequestTarget)
  | ({ kind: 'delay-ack'; ms: number } & RequestTarget)
  | ({ kind: 'reject'; error: ErrorName } & RequestTarget)
  | ({ kind: 'fail-after-write'; error: ErrorName } & RequestTarget)
  | { kind: 'outage'; ms: number }
  | { kind: 'crash-producer'; when: 'before-ack' | 'before-send' | 'after-success' }
  | { kind: 'zombie-producer' }
  | { kind: 'abort-transaction' }
  | { kind: 'crash-consumer' }
  | { kind: 'crash-leader'; when: 'before-replication' | 'before-ack' }
  | { kind: 'stall-replication'; ms: number; followers: number }
  | { kind: 'stop-followers'; ms?: number };

export type Fault = FaultAction & FaultTrigger;
export type FaultKind = Fault['kind'];
export type FaultOf<Kind extends FaultKind> = Extract<FaultAction, { kind: Kind }> & FaultTrigger;

export const VERDICT_LISTS = {
  log: ['lost', 'duplicated', 'reordered', 'failed', 'writtenDespiteError', 'aborted'],
  output: ['lost', 'duplicated'],
  ledger: ['lost', 'duplicated', 'phantom'],
} as const;

export type VerdictPart = keyof typeof VERDICT_LISTS;
export type ListOf<Part extends VerdictPart> = (typeof VERDICT_LISTS)[Part][number];

export type Expectation = { [Part in VerdictPart]?: Partial<Record<ListOf<Part>, number[] | 'any'>> };

/** A scenario with its defaults filled in. It is itself valid input for `parseScenario`. */
export interface Scenario extends Settings {
  version: 1;
  title: string;
  seed: number;
  topic: TopicSettings;
  consumer?: ConsumerSettings;
  changes: Change[];
  faults: Fault[];
  expect: Expectation;
}
