import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { RunResult } from '@/lib/judge/types';

export interface Served {
  address: string;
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

/** Runs `use` against the built server, in a process of its own. */
export async function withServer<Result>(use: (served: Served) => Promise<Result>): Promise<Result> {
  const child = spawn(process.execPath, ['bin/acklab.js', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
    const address = line.slice(line.indexOf('http'));
    return await use({ address, post: posterTo(address) });
  } finally {
    child.kill();
  }
}
