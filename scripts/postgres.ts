// A PostgreSQL server on a free loopback port, with no password, whose data go when it ends.
import { execFileSync, spawnSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@/server/cluster/local/ports';
import { Workspace } from '@/server/cluster/local/workspace';
import { Child } from '@/server/processes/child';
import { LOOPBACK } from '@/server/wire/sockets';

export interface Postgres {
  /** The variables that lead psql to it. */
  env: Record<string, string>;
  close(): Promise<void>;
}

const ASK_EVERY_MS = 50;
const GRACE_MS = 5000;

const outputOf = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8' }).trim();

/** PostgreSQL refuses to run as root, which a CI job often is. */
function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  return { uid: Number(outputOf('id', '-u', 'postgres')), gid: Number(outputOf('id', '-g', 'postgres')) };
}

export async function startPostgres(): Promise<Postgres> {
  // Debian keeps the server's programs off the PATH.
  const programs = outputOf('pg_config', '--bindir');
  const workspace = new Workspace();
  const { folder } = workspace;
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const setUp = ['--pgdata', folder, '--username=postgres', '--auth=trust', '--no-sync', '--no-locale'];
  execFileSync(join(programs, 'initdb'), setUp, { ...options, stdio: 'pipe' });

  const port = String(await freePort());
  const settings = ['-D', folder, '-h', LOOPBACK, '-p', port, '-k', '', '-F'];
  const server = new Child(join(programs, 'postgres'), settings, { ...options, stdio: 'ignore' });
  while (spawnSync(join(programs, 'pg_isready'), ['-h', LOOPBACK, '-p', port]).status !== 0) {
    if (!server.running) throw new Error(`PostgreSQL ended with status ${(await server.exited).status}.`);
    await sleep(ASK_EVERY_MS);
  }
  return {
    env: { PGHOST: LOOPBACK, PGPORT: port, PGUSER: 'postgres', PGDATABASE: 'postgres' },
    close: () => server.end('SIGTERM', GRACE_MS).then(() => workspace.close()),
  };
}
