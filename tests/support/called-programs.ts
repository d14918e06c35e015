// Go and Python code that Check reads, and that the real client of an example then runs.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { buildClient } from '@/scripts/example-clients';

/** For a suite: a folder that goes with it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-called-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** One program of these files, with the modules of that example. */
export function buildGo(folder, example, files) {
  const built = buildClient(example);
  for (const name of ['go.mod', 'go.sum']) copyFileSync(join(built, name), join(folder, name));
  for (const [index, text] of files.entries()) writeFileSync(join(folder, `part${index}.go`), text);
  execFileSync('go', ['build', '-ldflags=-s -w', '-o', 'program'], { cwd: folder, stdio: 'pipe' });
  return join(folder, 'program');
}

export const pythonOf = (example) => join(buildClient(example), 'venv/bin/python');

/** Of a run in which the ack of the second message is lost. */
export function producerOnTheWire({ requests }) {
  const writes = requests.filter(({ batches }) => batches.length > 0);
  return {
    acks: [...new Set(writes.map(({ acks }) => String(acks)))],
    idempotent: writes.every(({ batches }) => batches.every(({ producerId }) => producerId >= 0)),
    retries: writes.filter(({ messages }) => messages.includes(2)).length > 1,
  };
}

export function producerPromised({ acks, idempotent, guarantee }) {
  return { acks: [acks], idempotent, retries: guarantee !== 'at-most-once' };
}
