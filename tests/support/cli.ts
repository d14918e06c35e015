import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** Starts the built command, as a user would. It is ended with the test at the latest. */
export function launch(args, options = {}) {
  const child = spawn(process.execPath, [resolve('bin/acklab.js'), ...args], options);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (output[name] += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  onTestFinished(() => void child.kill());
  const printed = (pattern) =>
    new Promise((found, fail) => {
      const look = () => {
        const match = `${output.stdout}${output.stderr}`.match(pattern);
        if (match) found(match);
      };
      look();
      for (const name of ['stdout', 'stderr']) child[name].on('data', look);
      ended.then(({ stderr }) => fail(new Error(`acklab ended without printing ${pattern}: ${stderr}`)));
    });
  return { child, ended, printed };
}

export const acklab = (...args) => launch(args).ended;

export function scratchFile(name, content) {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
