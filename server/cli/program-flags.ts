import { type Command, InvalidArgumentError, Option } from 'commander';
import { ANOMALIES, harmOf } from '@/lib/core/view/anomalies';
import type { Allowance } from '@/lib/features/trial/outcome';
import { LIMITS } from '@/lib/limits';
import { addClusterOptions, type ClusterOptions } from './cluster-options';
import { parseDuration } from './duration';
import { InputError } from './input-error';
import { parsePort } from './port';
import { wholeNumber } from './whole-number';

const MOST_JOBS = 16;
const ALLOWANCES = [...new Set<Allowance>([...ANOMALIES.map(harmOf), 'torn', ...ANOMALIES])];

/** Any of these makes the user's program a service, which acklab ends and restarts. */
export interface ServiceFlags {
  input?: string;
  records?: string;
  messages?: number;
  output?: string;
  deadLetter?: string;
  group?: string[];
  booked?: string;
  accepted?: string;
  before?: string;
  drive?: string;
  idle?: number;
  timeout?: number;
}

/** Those that `acklab proxy` and `acklab trial` share. */
export interface ProgramFlags extends ClusterOptions, ServiceFlags {
  port: number;
  topic?: string[];
  idHeader?: string;
  idKey?: boolean;
  idField?: string[];
  showPayloads?: boolean;
  allow?: Allowance[];
  jobs?: number;
  plans?: number;
  out?: string;
  report?: string;
}

export const SERVICE_FLAGS = [
  ...['input', 'records', 'messages', 'output', 'deadLetter', 'group'],
  ...['booked', 'accepted', 'before', 'drive', 'idle', 'timeout'],
] as (keyof ServiceFlags)[];

export const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function fieldPaths(text: string): string[] {
  const paths = text.split(',').map((path) => path.trim());
  if (paths.includes(''))
    throw new InvalidArgumentError('It must be a path such as payment.id, or several with commas.');
  return paths;
}

function topicName(name: string): string {
  if (/^[\w.-]{1,249}$/.test(name)) return name;
  throw new InvalidArgumentError('A topic’s name has only letters, digits, dots, dashes and underscores.');
}

function shellCommand(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty.');
}

function allowances(text: string, earlier: Allowance[] = []): Allowance[] {
  const names = text.split(',').map((name) => ALLOWANCES.find((known) => known === name.trim()));
  if (!names.includes(undefined)) return [...earlier, ...(names as Allowance[])];
  throw new InvalidArgumentError(
    'Give a list of the verdict, such as duplicated, lost or output.duplicated.',
  );
}

export function addProgramOptions(command: Command, defaultPort: number): Command {
  const byKey = new Option('--id-key', 'identify a message by its key');
  const byField = new Option(
    '--id-field <paths>',
    'identify a message by this field of its JSON value, such as payment.id; or by several, with commas',
  );
  const messages = new Option('--messages <count>', 'how many transfers --input gets (default: 10)');
  const accepted = new Option(
    '--accepted <command>',
    'the same for what the service told its callers it had accepted',
  );
  command
    .option('--port <port>', 'the bootstrap port on 127.0.0.1; 0 picks a free one', parsePort, defaultPort)
    .option('--topic <name>', 'a topic that may be written to; repeat it for more', gather)
    .option('--id-header <name>', 'identify a message by this header')
    .addOption(byKey.conflicts('idHeader'))
    .addOption(byField.argParser(fieldPaths).conflicts(['idHeader', 'idKey']))
    .option('--show-payloads', 'show key and value of the messages that the verdict names')
    .option(
      '--input <topic>',
      'create this topic, and write transfers to it for the service to read',
      topicName,
    )
    .option('--records <file>', 'write these JSON Lines to --input instead')
    .addOption(messages.argParser(wholeNumber(1, LIMITS.recordedMessages)).conflicts('records'))
    .option('--output <topic>', 'create this topic, and expect each message there once', topicName)
    .option('--dead-letter <topic>', 'create this topic; a message that ends there is not lost', topicName)
    .option(
      '--group <name>',
      'with --bootstrap, a consumer group that the service may use; repeat it for more',
      gather,
    )
    .option(
      '--booked <command>',
      'a shell command that prints one id a line for each effect, such as a query',
      shellCommand,
    )
    .addOption(accepted.argParser(shellCommand).conflicts('input'))
    .option(
      '--before <command>',
      'a shell command to run before each run, say to empty a database',
      shellCommand,
    )
    .option('--drive <command>', 'a shell command that gives the service work once it is up', shellCommand)
    .option('--idle <time>', 'how long the service must be quiet to be done (default: 2s)', parseDuration)
    .option('--timeout <time>', 'how long one run may take (default: 120s)', parseDuration)
    .option('--allow <anomalies>', 'what does not fail a trial, such as duplicated', allowances)
    .option('--jobs <count>', 'how many runs of a trial go at once (default: 1)', wholeNumber(1, MOST_JOBS))
    .option('--plans <count>', 'try at most so many plans in a trial', wholeNumber(1, LIMITS.plans))
    .option('--out <folder>', 'save each finding of a trial there as a scenario file')
    .option('--report <file>', 'also write an HTML report');
  return addClusterOptions(command);
}

/** Commander takes `--` out, and then a file and a command look alike; the words after it are found again here. */
export function splitOperands(
  name: string,
  operands: string[],
): { file: string | undefined; command: string[] } {
  const dashes = process.argv.indexOf('--');
  const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const [file, surplus] = operands.slice(0, operands.length - command.length);
  if (surplus !== undefined)
    throw new InputError(`acklab ${name} takes one file. Put -- before the command.`);
  if (command[0] === '') throw new InputError('The command after -- is empty.');
  return { file, command };
}
