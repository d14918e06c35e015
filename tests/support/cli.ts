import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratchFile, scratchFolder } from './scratch';

// `npx vitest` builds nothing, and a test of an older build would prove nothing.
execFileSync(process.execPath, ['scripts/ensure.mjs', '--check'], { stdio: 'pipe' });

export const HEAP_CAP = { env: { NODE_OPTIONS: '--max-old-space-size=96' } };

/** Starts the built command, as a user would. `env` is added to this process's own. */
export function startCommand(args, { bin = resolve('bin/acklab.js'), env, ...options } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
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
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return ended;
  };
  return { child, ended, printed, stop };
}

/** The same, but ended with the test at the latest. */
export function launch(args, options) {
  const command = startCommand(args, options);
  onTestFinished(() => command.stop());
  return command;
}

export const acklab = (...args) => launch(args).ended;

/** `acklab serve` on a free port, with a data folder of its own. */
export const launchServer = (flags = [], options = {}) =>
  launch(['serve', '--port', '0', '--data-dir', scratchFolder(), ...flags], options);

export { scratchFile, scratchFolder };
