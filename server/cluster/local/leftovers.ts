import { execFile } from 'node:child_process';
import { lstat, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { promisify } from 'node:util';
import { isAlive } from '@/server/processes/alive';
import { FOLDER_PREFIX, PID_SUFFIX, removeFolder } from './workspace';

const FOLDER_NAME = new RegExp(`^${FOLDER_PREFIX}(\\d+)-\\w{6}$`);

/** Ends the processes and removes the data folders of every acklab that was killed. Gives the folders. */
export async function clearLeftovers(parent: string = tmpdir()): Promise<string[]> {
  const cleared: string[] = [];
  for (const name of await readdir(parent)) {
    const owner = FOLDER_NAME.exec(name)?.[1];
    if (owner === undefined || isAlive(Number(owner))) continue;
    const folder = join(parent, name);
    try {
      if (!(await isOwnFolder(folder))) continue;
      await killProcessesOf(folder);
      removeFolder(folder);
      cleared.push(folder);
    } catch (error) {
      // Another acklab that starts at the same moment may be quicker.
      if (!['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
  return cleared;
}

async function isOwnFolder(folder: string): Promise<boolean> {
  const stats = await lstat(folder);
  return stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
}

async function killProcessesOf(folder: string): Promise<void> {
  for (const file of await readdir(folder)) {
    if (!file.endsWith(PID_SUFFIX)) continue;
    const pid = Number(await readFile(join(folder, file), 'utf8'));
    if (!Number.isInteger(pid) || pid <= 0) continue;
    // The number may have gone to another program since.
    const command = await commandLine(pid).catch(() => '');
    if (command.includes(folder + sep)) process.kill(pid, 'SIGKILL');
  }
}

async function commandLine(pid: number): Promise<string> {
  if (process.platform === 'linux') return readFile(`/proc/${pid}/cmdline`, 'utf8');
  const run = promisify(execFile);
  const windowsQuery = `(Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CommandLine`;
  const { stdout } = await (process.platform === 'win32'
    ? run('powershell.exe', ['-NoProfile', '-Command', windowsQuery])
    : run('ps', ['-ww', '-o', 'args=', '-p', String(pid)]));
  return stdout;
}
