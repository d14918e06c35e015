import type { EventOf } from '@/lib/core/events/types';
import { LIMITS } from '@/lib/limits';

const HANGING = 'A transaction hangs';

/** By its words, since only those leave a simulating thread. */
export function isHangingTransaction({ message }: Error): boolean {
  return message.startsWith(HANGING);
}

/** The run ended without a verdict. Its message says why, in words for the user. */
export class NotJudgedError extends Error {
  static afterAllAttempts(message: number | undefined): NotJudgedError {
    const limit = LIMITS.attemptsPerMessage.toLocaleString('en');
    return new NotJudgedError(
      `Message ${message} was not through after ${limit} attempts, which is the limit.`,
    );
  }

  static afterHealing(hanging: EventOf<'batch'> | undefined): NotJudgedError {
    if (!hanging)
      return new NotJudgedError(`The run had not settled after ${LIMITS.healingMs / 1000} s of healing.`);
    const { topic, partition, offset } = hanging;
    return new NotJudgedError(
      `${HANGING}: an unclean election has cut off the marker that ended it. A read_committed consumer cannot get past offset ${offset} of ${topic} partition ${partition} until the transaction is ended again. Set unclean.leader.election.enable=false.`,
    );
  }

  override readonly name = 'NotJudgedError';
}

/** A fault needs two instances of the user's service at once, and it cannot run twice. */
export class NoSecondInstanceError extends NotJudgedError {}

/** A verdict that rested on events which cannot all be true would be a guess. */
export function invariant(holds: unknown, contradiction: string): asserts holds {
  if (!holds) throw new NotJudgedError(`The run's events do not add up: ${contradiction}.`);
}
