import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { RunResult } from '@/lib/core/judge/types';
import { freePort } from '@/server/cluster/local/ports';

export interface Served {
  address: string;
  /** The presenter's; empty unless the server is opened up. */
  secret: string;
  post(scenario: object): Promise<RunResult>;
}

export function posterTo(address: string): Served['post'] {
  return async (scenario) => {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${address}/api/runs`, {
      method: 'POST',
      headers,
      body: JSON.stringify(scenario),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
}

async function openedUpFlags(): Promise<string[]> {
  const port = await freePort();
  return ['--port', String(port), '--public-url', `http://127.0.0.1:${port}`];
}

/** Runs `use` against the built server, in a process of its own. Opened up, it still listens on loopback only. */
export async function withServer<Result>(
  use: (served: Served) => Promise<Result>,
  { openedUp = false } = {},
): Promise<Result> {
  const dataDir = mkdtempSync(join(tmpdir(), 'acklab-bench-'));
  const flags = openedUp ? await openedUpFlags() : ['--port', '0'];
  const child = spawn(process.execPath, ['bin/acklab.js', ...flags, '--data-dir', dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  try {
    for await (const line of createInterface(child.stdout)) {
      const { origin: address, hash } = new URL(line.slice(line.indexOf('http')));
      const secret = hash.replace('#secret=', '');
      if (secret || !openedUp) return await use({ address, secret, post: posterTo(address) });
    }
    throw new Error('acklab serve ended without printing its address.');
  } finally {
    child.kill();
    await exited;
    rmSync(dataDir, { recursive: true, force: true });
  }
}
