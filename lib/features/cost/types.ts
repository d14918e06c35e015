import type { Environment } from '@/lib/core/events/types';
import type { ModeName } from './modes';

export const MESSAGE_BYTES = 1000;

export interface Conditions {
  /** Added between the client and the brokers. */
  roundTripMs: number;
  /** The messages in one send(). */
  batchSize: number;
  /** How many send() calls the application keeps unresolved. */
  sendsAtOnce: number;
}

export const DEFAULT_CONDITIONS: Conditions = { roundTripMs: 20, batchSize: 10, sendsAtOnce: 1 };

/** A batch stays below the megabyte that a broker takes by default. */
export const CONDITION_RANGES: Record<keyof Conditions, [min: number, max: number]> = {
  roundTripMs: [0, 500],
  batchSize: [1, 500],
  sendsAtOnce: [1, 50],
};

/** What the client sent, counted at the proxy. */
export interface Traffic {
  mode: ModeName;
  requestsPerMessage: number;
  bytesPerMessage: number;
}

/** Over the rounds. */
export interface Spread {
  median: number;
  min: number;
  max: number;
}

export interface Price {
  mode: ModeName;
  messagesPerSecond: Spread;
  /** Its throughput as a share of that of acks=all in the same round. */
  ratio: Spread;
  /** From send() until the application hears of success: in a transaction, of the commit. Over all rounds. */
  latencyMs: { p50: number; p99: number; samples: number };
}

/** Only Apache Kafka gives one, so its clock is always the real one. */
export interface Timing {
  environment: Omit<Environment, 'clock'>;
  conditions: Conditions;
  /** Of the machine that ran the client. `load` is its one-minute load average before the first round. */
  machine: { cpu: string; cores: number; platform: string; load: number };
  date: string;
  rounds: number;
  /** Without the transactions of which one alone would take too long. */
  prices: Price[];
}

export interface CostResult {
  version: 1;
  environment: Environment;
  conditions: Conditions;
  messageBytes: number;
  traffic: Traffic[];
  /** On the embedded cluster: the shipped one for these conditions, if there is one. */
  timing: (Timing & { source: 'measured' | 'shipped' }) | null;
}

/** Round 0 is the warm-up. */
export interface CostProgress {
  round: number;
  rounds: number;
}
