import { Command, CommanderError } from 'commander';
import { ACKLAB_VERSION } from '@/lib/version';
import { EXIT, progress, raiseExitStatus, reportFailure } from './exit';

/** A thread loads the engine while this one loads the command. */
async function withSimulator<Module>(load: () => Promise<Module>): Promise<Module> {
  (await import('@/server/simulation/simulate')).simulators.warmUp();
  return load();
}

/** Only the command that was asked for is loaded, so that a verdict comes at once. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ['serve', async () => (await import('./serve')).serveCommand()],
  ['run', async () => (await withSimulator(() => import('./run'))).runCommand()],
  ['report', async () => (await import('./report')).reportCommand()],
  ['check', async () => (await import('./check')).checkCommand()],
  ['explore', async () => (await withSimulator(() => import('./explore'))).exploreCommand()],
  ['cost', async () => (await import('./cost')).costCommand()],
  ['proxy', async () => (await import('./proxy')).proxyCommand()],
  ['trial', async () => (await import('./trial')).trialCommand()],
]);

const program = new Command('acklab')
  .description('Can this Kafka set-up lose a message, or deliver it twice?')
  .version(ACKLAB_VERSION)
  .enablePositionalOptions()
  .exitOverride();

/** With no command, it serves. Commander's own default command would take a misspelt command for an argument. */
function withDefaultCommand(args: string[]): string[] {
  const [first = '--'] = args;
  return first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first)
    ? ['serve', ...args]
    : args;
}

// A reader such as `head` may close the pipe early; the exit status should still be the verdict's.
process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE') return;
  progress(`The result could not be written to standard output (${code}).`);
  raiseExitStatus(EXIT.notJudged);
});
// Progress that nobody can read changes no verdict.
process.stderr.on('error', () => undefined);

try {
  const args = withDefaultCommand(process.argv.slice(2));
  const named = COMMANDS.get(args[0] ?? '');
  for (const load of named ? [named] : COMMANDS.values()) program.addCommand((await load()).exitOverride());
  await program.parseAsync(args, { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) reportFailure(error);
  else if (error.exitCode !== 0) raiseExitStatus(EXIT.badInput);
}
