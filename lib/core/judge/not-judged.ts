import { LIMITS } from '@/lib/limits';

/** The run ended without a verdict. Its message says why, in words for the user. */
export class NotJudgedError extends Error {
  static afterAllAttempts(message: number | undefined): NotJudgedError {
    const limit = LIMITS.attemptsPerMessage.toLocaleString('en');
    return new NotJudgedError(
      `Message ${message} was not through after ${limit} attempts, which is the limit.`,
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
