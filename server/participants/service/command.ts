import type { StdioOptions } from 'node:child_process';
import { Child } from '@/server/processes/child';

/** How long a program gets to flush and close after it was asked to end. */
const GRACE_MS = 5000;

/** Starts the user's command. It learns the proxy's address from its arguments or its environment. */
export function startCommand(
  command: string[],
  bootstrap: string,
  stop: AbortSignal,
  stdio?: StdioOptions,
): Child {
  const [program = '', ...args] = command.map((word) => word.replaceAll('{bootstrap}', bootstrap));
  const child = new Child(program, args, {
    stdio,
    env: { ...process.env, KAFKA_BOOTSTRAP_SERVERS: bootstrap },
  });
  stop.addEventListener('abort', () => child.end('SIGTERM', GRACE_MS));
  return child;
}
