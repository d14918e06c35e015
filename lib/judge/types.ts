import type { Environment, RunEvent } from '@/lib/events/types';
import type { FaultKind, ListOf, Scenario } from '@/lib/scenario/types';

/** Each list holds message numbers in rising order. */
export interface Verdict {
  log: Record<ListOf<'log'>, number[]>;
  output: Record<ListOf<'output'>, number[]> | null;
  ledger: Record<ListOf<'ledger'>, number[]> | null;
}

/** Provisional until the run has settled. All count messages, except where noted. */
export interface Counters extends Record<ListOf<'log'>, number> {
  sent: number;
  /** Told success after an ack or a commit. With acks=0 nothing is acknowledged. */
  acknowledged: number;
  /** Batches that carried a message again, whether the client or the application repeated it. */
  retries: number;
  /** A repeat of it reached the broker, which stored nothing new. */
  deduplicated: number;
  /** Records that a read_committed reader gets. */
  copies: number;
  /** Copies beyond each message's first. */
  extraCopies: number;
  output: (Record<ListOf<'output'>, number> & { copies: number }) | null;
  ledger: (Record<ListOf<'ledger'>, number> & { bookings: number; extraBookings: number }) | null;
}

/** Codes that begin with `kafkajs-` name a defect or habit of that client, not of Kafka. */
export type WarningCode =
  | 'fault-not-fired'
  | 'fault-needs-ack'
  | 'unexplained-retry'
  | 'machine-stalled'
  | 'application-resend'
  | 'client-sequence-reused'
  | 'kafkajs-sequence-reused'
  | 'kafkajs-sequence-changed'
  | 'kafkajs-aborted-sequence-reused'
  | 'kafkajs-resend-deduplicated'
  | 'kafkajs-repartitioned-retry'
  | 'kafkajs-message-never-sent'
  | 'kafkajs-commit-not-retried'
  | 'kafkajs-one-in-flight-reorders'
  | 'kafkajs-idempotent-reorders'
  | 'kafkajs-aborted-record-delivered';

export interface Warning {
  code: WarningCode;
  message: string;
  messages: number[];
  /** The index of the fault that it is about. */
  fault?: number;
}

export interface RunResult {
  version: 1;
  file?: string;
  /** For a stream: with the messages it sent, and its live presses and changes, so that it can be run again. */
  scenario: Scenario;
  environment: Environment;
  verdict: Verdict;
  faults: { kind: FaultKind; fired: number }[];
  warnings: Warning[];
  durationMs: number;
}

export interface Recording extends RunResult {
  eventsVersion: number;
  events: RunEvent[];
}
