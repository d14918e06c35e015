/** Something the user typed or named is wrong. The command prints the message and exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
