import type { EventOf } from '@/lib/core/events/types';
import { ERROR_CODES, type ErrorName, errorNameOrNull } from '@/lib/core/kafka/errors';
import type { Origin } from './readers/reader';

export type CommitFacts = Omit<EventOf<'commit-sent'>, 't' | 'type'>;
export type CommitOutcome = Pick<EventOf<'commit-ended'>, 'answer' | 'heard'>;

/** A commit, as whoever follows the group knows it. */
export interface FollowedCommit {
  facts: CommitFacts;
  /** For each of `facts.messages`: which request of this kind this is for it, from 1. */
  attempts: number[];
  /** Those of them that it has read from this topic. Only the user's program reads more than one. */
  messagesOn?(topic: string): number[];
  /** Its client has died since, so no fault can tell anything by it. */
  isOrphan(): boolean;
  ended(outcome: CommitOutcome): void;
}

export interface CommitCodec {
  errorCodeIn(answer: Buffer): number;
  refusal(errorCode: number): Buffer;
}

/** One commit of a consumer on its way through the proxy. */
export class Commit {
  private answer: string | null | undefined;
  private given: string | null = null;

  constructor(
    readonly origin: Origin,
    readonly followed: FollowedCommit,
    private readonly codec: CommitCodec,
  ) {}

  answered(frame: Buffer): void {
    this.answer = this.given = errorNameOrNull(this.codec.errorCodeIn(frame));
  }

  /** An answer of the proxy's own making, which gives this error for every partition. */
  errorAnswer(error: ErrorName): Buffer {
    this.given = error;
    return this.codec.refusal(ERROR_CODES[error]);
  }

  delivered(): void {
    this.followed.ended({ ...this.brokersWord, heard: this.given });
  }

  dropped(): void {
    this.followed.ended(this.brokersWord);
  }

  private get brokersWord(): CommitOutcome {
    return this.answer === undefined ? {} : { answer: this.answer };
  }
}
