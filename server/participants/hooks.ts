import type { OnRequest } from '@/server/proxy/decisions';

/** What a hook makes the application do instead of going on. */
export type Interruption = 'crash' | 'freeze' | 'abort';

/** A point in an application's work at which a fault may strike. */
export interface Moment {
  /** `booking`: the consumer has done one of booking and committing, and not yet the other. */
  name: 'before-send' | 'before-commit' | 'after-success' | 'booking';
  messages: number[];
  /** Which time, from 1, the application is at this work. */
  attempt: number;
  partitionOf(message: number): Promise<number>;
}

/** Where a participant lets the run's faults in. */
export interface FaultHooks {
  /** How many faults are planned or pressed. */
  readonly size: number;
  /** Whether anything has interfered with the run so far. */
  readonly hasStruck: boolean;
  readonly onRequest: OnRequest;
  /** The producer begins no unit until this resolves. */
  beforeUnit(): Promise<void>;
  /** Gives the message that was hit, along with what to do. */
  at(moment: Moment): Promise<{ interruption: Interruption; message: number } | undefined>;
}
