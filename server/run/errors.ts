/** The run ended without a verdict. Its message says why, in words for the user. */
export class NotJudgedError extends Error {
  override readonly name = 'NotJudgedError';
}

/** A live command that does not suit the run. The run itself goes on. */
export class CommandError extends Error {
  override readonly name = 'CommandError';
}
