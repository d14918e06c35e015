import { Command, CommanderError } from 'commander';
import { ACKLAB_VERSION } from '@/lib/version';
import { checkCommand } from './check';
import { costCommand } from './cost';
import { EXIT, raiseExitStatus, reportFailure } from './exit';
import { exploreCommand } from './explore';
import { proxyCommand } from './proxy';
import { reportCommand } from './report';
import { runCommand } from './run';
import { serveCommand } from './serve';

const COMMANDS = [
  serveCommand(),
  runCommand(),
  checkCommand(),
  reportCommand(),
  exploreCommand(),
  costCommand(),
  proxyCommand(),
];

const program = new Command('acklab')
  .description('Can this Kafka set-up lose a message, or deliver it twice?')
  .version(ACKLAB_VERSION)
  .enablePositionalOptions()
  .exitOverride();
for (const command of COMMANDS) program.addCommand(command.exitOverride());

/** With no command, it serves. Commander's own default command would take a misspelt command for an argument. */
function withDefaultCommand(args: string[]): string[] {
  const [first = '--'] = args;
  return first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first)
    ? ['serve', ...args]
    : args;
}

// A reader such as `head` may close the pipe early; the exit status should still be the verdict's.
process.stdout.on('error', () => undefined);

try {
  await program.parseAsync(withDefaultCommand(process.argv.slice(2)), { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) reportFailure(error);
  else if (error.exitCode !== 0) raiseExitStatus(EXIT.badInput);
}
