import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { Child } from './child';

/** The end of its input wakes the process, so one that acklab leaves frozen by dying can still notice that, and end. */
const HOLD = 'kill -STOP "$0"; echo; read -r _; kill -CONT "$0"';

/** Stops every thread of a process. Resolves with the way to wake it. Windows has no such signal, and there it runs on. */
export async function freeze(pid: number): Promise<() => Promise<unknown>> {
  if (process.platform === 'win32') return async () => undefined;
  const holder = new Child('/bin/sh', ['-c', HOLD, String(pid)], {
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
  });
  await Promise.race([once(holder.process.stdout as Readable, 'data'), holder.exited]);
  return () => {
    holder.process.stdin?.destroy();
    return holder.exited;
  };
}
