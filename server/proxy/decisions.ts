import type { ErrorName } from '@/lib/core/kafka/errors';
import type { Commit } from './commit';
import type { Exchange } from './exchange';

export type AnswerDecision = 'deliver' | 'cut' | { error: ErrorName };

export type RequestDecision =
  | 'forward'
  | 'cut'
  /** The proxy answers by itself, and the broker sees nothing. */
  | { error: ErrorName }
  /** Forward it, and ask again when the broker has answered. */
  | { onAnswer(): Promise<AnswerDecision> | AnswerDecision };

/** While a decision is awaited, all that follows in the same direction on that connection waits too. */
export type OnRequest = (exchange: Exchange) => Promise<RequestDecision> | 'forward';

export type OnCommit = (commit: Commit) => ReturnType<OnRequest>;

/** What becomes of a request before it is even looked into: it passes, ends its connection, or gets this answer. */
export type Screening = 'pass' | 'hang-up' | Buffer;
