import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { isAlive } from '@/server/processes/alive';

/** Process ids come round again after a reboot, and in a container a restarted server gets the very same one. */
function holderOf(path: string): number | undefined {
  const pid = Number(readFileSync(path, 'utf8'));
  const sinceBoot = statSync(path).mtimeMs > Date.now() - uptime() * 1000;
  return pid > 0 && pid !== process.pid && sinceBoot && isAlive(pid) ? pid : undefined;
}

/** Takes the lock, also from a server that was killed. If a live one has it, gives that one's process id. */
export function takeLock(path: string): number | undefined {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx', mode: 0o600 });
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  const holder = holderOf(path);
  if (holder) return holder;
  rmSync(path, { force: true });
  return takeLock(path);
}
