import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { progress } from './exit';
import { InputError } from './input-error';

/** How long a program gets to flush and close after it was asked to end. */
const GRACE_MS = 5000;

/** With no shell. The program learns the proxy's address from its arguments or its environment. */
export function spawnClient(command: string[], bootstrap: string, options: SpawnOptions): ChildProcess {
  const [program = '', ...args] = command.map((word) => word.replaceAll('{bootstrap}', bootstrap));
  return spawn(program, args, { ...options, env: { ...process.env, KAFKA_BOOTSTRAP_SERVERS: bootstrap } });
}

/** Runs the user's command against the proxy. Gives its exit status, or null if a signal ended it. */
export async function runClient(
  command: string[],
  bootstrap: string,
  stop: AbortSignal,
): Promise<number | null> {
  const [program] = command;
  // Standard output is for the result alone.
  const child = spawnClient(command, bootstrap, { stdio: ['inherit', process.stderr, process.stderr] });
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
