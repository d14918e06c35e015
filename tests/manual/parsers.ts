// The real parsers of acklab's commands and of its npm scripts, with nothing behind them.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { vi } from 'vitest';
import { ACKLAB_VERSION } from '@/lib/version';
import { checkCommand } from '@/server/cli/check';
import { costCommand } from '@/server/cli/cost';
import { exploreCommand } from '@/server/cli/explore';
import { proxyCommand } from '@/server/cli/proxy';
import { reportCommand } from '@/server/cli/report';
import { runCommand } from '@/server/cli/run';
import { serveCommand } from '@/server/cli/serve';
import { trialCommand } from '@/server/cli/trial';

export const { scripts: SCRIPTS } = JSON.parse(readFileSync('package.json', 'utf8'));

const silent = (command) => command.exitOverride().configureOutput({ writeOut() {}, writeErr() {} });
const disarmed = (command) => silent(command).action(() => undefined);

export const ACKLAB = silent(new Command('acklab')).version(ACKLAB_VERSION).enablePositionalOptions();
for (const command of [
  runCommand,
  reportCommand,
  checkCommand,
  exploreCommand,
  costCommand,
  proxyCommand,
  trialCommand,
])
  ACKLAB.addCommand(disarmed(command()));
ACKLAB.addCommand(disarmed(serveCommand()), { isDefault: true });

/** A script is stopped where it would parse its arguments, and so before it does anything. */
async function parserIn(file) {
  const spies = ['parse', 'parseAsync'].map((method) =>
    vi.spyOn(Command.prototype, method).mockImplementation(function () {
      throw this;
    }),
  );
  const thrown = await import(resolve(file)).catch((error) => error);
  for (const spy of spies) spy.mockRestore();
  if (thrown instanceof Command) return disarmed(thrown);
  throw new Error(`${file} did not reach its parser.`, { cause: thrown });
}

/** By the script's name, for those that take arguments. */
export const SCRIPT_PARSERS = new Map();
for (const [name, line] of Object.entries(SCRIPTS)) {
  const [, file] = /^tsx (\S+)$/.exec(line) ?? [];
  if (file && readFileSync(file, 'utf8').includes("from 'commander'"))
    SCRIPT_PARSERS.set(name, await parserIn(file));
}
