import { once } from 'node:events';
import spawn from 'cross-spawn';
import { progress } from './exit';
import { InputError } from './input-error';

/** How long a program gets to flush and close after it was asked to end. */
const GRACE_MS = 5000;

/** Runs the user's command, with no shell, against the proxy. Gives its exit status, or null if a signal ended it. */
export async function runClient(
  command: string[],
  bootstrap: string,
  stop: AbortSignal,
): Promise<number | null> {
  const [program = '', ...args] = command.map((word) => word.replaceAll('{bootstrap}', bootstrap));
  const env = { ...process.env, KAFKA_BOOTSTRAP_SERVERS: bootstrap };
  // Standard output is for the result alone.
  const child = spawn(program, args, { env, stdio: ['inherit', process.stderr, process.stderr] });
  let force: NodeJS.Timeout | undefined;
  const end = (): void => {
    child.kill('SIGTERM');
    force = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  };
  const killWithUs = (): void => void child.kill('SIGKILL');
  stop.addEventListener('abort', end);
  process.once('exit', killWithUs);
  try {
    const [status] = (await once(child, 'exit')) as [number | null];
    if (status) progress(`${program} ended with status ${status}.`);
    return status;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new InputError(
      `${program} could not be started: ${code === 'ENOENT' ? 'there is no such program' : message}`,
    );
  } finally {
    clearTimeout(force);
    stop.removeEventListener('abort', end);
    process.off('exit', killWithUs);
  }
}
