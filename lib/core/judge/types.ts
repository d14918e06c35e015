import type { DefectCode } from '@/lib/core/clients/types';
import type { CommandEnd, Environment, GroupSum, RunEvent, ServiceParts } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { ListOf, Scenario } from '@/lib/core/scenario/types';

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

export type WarningCode =
  | 'fault-not-fired'
  | 'fault-needs-ack'
  | 'unexplained-retry'
  | 'machine-stalled'
  | 'transaction-torn'
  | 'consumer-stuck'
  | 'command-failed'
  | 'service-restarted'
  | 'never-connected'
  | 'equal-records'
  | 'retry-or-new-record'
  | 'id-missing'
  | 'request-refused'
  | 'topic-setting-refused'
  | 'key-ignored'
  | 'application-resend'
  | DefectCode;

export interface Warning {
  code: WarningCode;
  message: string;
  messages: number[];
  /** The index of the fault that it is about. */
  fault?: number;
  /** What it is about, if that is neither messages nor a fault. It is in English, and `message` ends with it. */
  detail?: string;
}

/** What a run could not see. */
export type Untested = 'accepted' | 'identity' | 'retry' | 'other-topics' | 'consumer' | 'output' | 'ledger';

export interface RunResult {
  version: 1;
  file?: string;
  /** For a stream: with the messages it sent, and its live presses and changes, so that it can be run again. */
  scenario: Scenario;
  environment: Environment;
  verdict: Verdict;
  faults: { kind: FaultKind; fired: number }[];
  warnings: Warning[];
  notTested: Untested[];
  /** These three only for a program of the user's. `command` is null where acklab started none. */
  sent?: number;
  command?: CommandEnd | null;
  groups?: GroupSum[];
  /** Only for a service: what acklab gave it, and could see of it. */
  service?: ServiceParts;
  /** How often acklab ended a dead or frozen member's session before its time-out. Left out if it never did. */
  sessionsEnded?: number;
  durationMs: number;
}

export interface Recording extends RunResult {
  /** Only a page notes it. */
  judgedAt?: string;
  eventsVersion: number;
  events: RunEvent[];
}
