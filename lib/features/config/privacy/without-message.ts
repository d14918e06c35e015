/** The message of a bug may quote the file. Where it happened is enough to find it. */
export function withoutMessage({ name, message, stack = '' }: Error): Error {
  const error = new Error(`acklab failed with a ${name}`);
  error.stack = error.message + stack.slice(stack.indexOf(message) + message.length);
  return error;
}
