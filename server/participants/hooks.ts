import type { OnCommit, OnRequest } from '@/server/proxy/decisions';

/** What a hook makes the application do instead of going on. */
export type Interruption = 'crash' | 'freeze' | 'abort' | 'fail';

/**
 * `taken`: a member is about to deal with a record. `booking`: it tries to book it. `half-done`: it has done one of
 * booking and committing, and not yet the other.
 */
export type MemberMomentName = 'taken' | 'booking' | 'half-done';

/** What a fault can do to the member that holds a message. */
export interface MemberHooks {
  /** Without a time, until another member has taken over. */
  freeze(ms: number | undefined, message: number): Promise<void>;
  /** For the booking that it is about to try. */
  takeTime(ms: number): void;
  addMember(): Promise<void>;
  shutDown(successorAfterMs: number | undefined, message: number): void;
}

interface AnyMoment {
  messages: number[];
  messagesOn?(topic: string): number[];
  /** Which time, from 1, the application is at this work. */
  attempt: number;
  partitionOf(message: number): Promise<number>;
}

export type ProducerMoment = AnyMoment & { name: 'before-send' | 'before-commit' | 'after-success' };
export type MemberMoment = AnyMoment & { name: MemberMomentName; member: MemberHooks };

/** A point in an application's work at which a fault may strike. */
export type Moment = ProducerMoment | MemberMoment;

/** Where a participant lets the run's faults in. */
export interface FaultHooks {
  /** How many faults are planned or pressed. */
  readonly size: number;
  /** Whether anything has interfered with the run so far. */
  readonly hasStruck: boolean;
  /** Whether a fault is still at work, such as an outage. */
  readonly isDisturbing: boolean;
  /** How often a fault has fired. */
  readonly firings: number;
  readonly onRequest: OnRequest;
  readonly onCommit: OnCommit;
  /** The producer begins no unit until this resolves. */
  beforeUnit(): Promise<void>;
  /** Gives the message that was hit, along with what to do. */
  at(moment: Moment): Promise<{ interruption: Interruption; message: number } | undefined>;
  /** A wait on the consumer's side. Healing does not cut it short, and does not take it for a hang. */
  wait(ms: number, signal?: AbortSignal): Promise<void>;
  /** The same for a wait that is the group's. */
  allow(ms: number): void;
  /** The consumers have gone: what is held up for them is let go. */
  releaseConsumers(): void;
}
