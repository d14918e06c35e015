/** The run ended without a verdict. Its message says why, in words for the user. */
export class NotJudgedError extends Error {
  override readonly name = 'NotJudgedError';
}

/** A verdict that rested on events which cannot all be true would be a guess. */
export function invariant(holds: unknown, contradiction: string): asserts holds {
  if (!holds) throw new NotJudgedError(`The run's events do not add up: ${contradiction}.`);
}
