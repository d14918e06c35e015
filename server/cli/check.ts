import { basename } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { meets } from '@/lib/config/answers';
import { checkConfig } from '@/lib/config/check';
import { type AnyFinding, errorText, findingText, noProducerText } from '@/lib/config/describe';
import { unifiedDiff } from '@/lib/config/diff';
import { ConfigError } from '@/lib/config/error';
import { proposeFix } from '@/lib/config/fix';
import { maskSecrets } from '@/lib/config/mask';
import {
  type CheckOptions,
  CLIENTS,
  type ConfigCheck,
  GUARANTEES,
  type RunningGuarantee,
} from '@/lib/config/types';
import { translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { producerText } from './check-text';
import { EXIT, progress, raiseExitStatus } from './exit';
import { InputError } from './input-error';
import { readInput } from './read-input';
import { wholeNumber } from './whole-number';

interface Flags extends CheckOptions {
  json?: boolean;
  require?: RunningGuarantee;
  set?: Record<string, string>;
}

const t = translatorFor('en');

const count = wholeNumber(1, 99);

function release(text: string): string {
  if (!/^\d+(\.\d+){1,2}$/.test(text))
    throw new InvalidArgumentError('It must be a release such as 3.9 or 3.9.1.');
  return text;
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be NAME=VALUE.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

async function judge(file: string, options: CheckOptions): Promise<{ text: string; check: ConfigCheck }> {
  const bytes = await readInput(file, LIMITS.configurationBytes);
  try {
    const text = maskSecrets(bytes.toString(), options.fileName);
    return { text, check: checkConfig(text, options) };
  } catch (error) {
    throw error instanceof ConfigError ? new InputError(`${file}: ${errorText(t, error)}`) : error;
  }
}

/** A file's own text must not steer the terminal. */
function print(text: string): void {
  process.stdout.write(`${text.replace(/[^\P{Cc}\n\r\t]/gu, '\uFFFD')}\n`);
}

function warnAboutProfiles({ profiles, activeProfiles }: ConfigCheck, chosen?: string): void {
  if (profiles.length === 0) return;
  const known = profiles.join(', ');
  if (chosen === undefined) {
    progress(
      `Profile: ${activeProfiles.join(', ') || 'default'}. The file has ${known}; choose with --profile.`,
    );
  } else if (!activeProfiles.some((name) => profiles.includes(name))) {
    progress(
      `The file has nothing for the profile "${chosen}", only for ${known}. Its shared settings apply.`,
    );
  }
}

function enforce(file: string, { producers }: ConfigCheck, required: RunningGuarantee): void {
  const unmet = producers.filter(({ guarantee }) => !meets(guarantee, required));
  for (const { name, guarantee } of unmet)
    progress(`${file}: ${name ?? 'the producer'} is ${guarantee}, not ${required}`);
  if (producers.length === 0) progress(`${file}: there is no producer that could be ${required}`);
  if (unmet.length > 0 || producers.length === 0) raiseExitStatus(EXIT.unmet);
}

async function checkFile(file: string, flags: Flags): Promise<void> {
  const options = { ...flags, fileName: basename(file), variables: flags.set };
  const { text, check } = await judge(file, options).catch((error: Error) => {
    if (flags.json) print(JSON.stringify({ version: 1, file, error: error.message }));
    throw error;
  });
  const worded = (list: AnyFinding[]): object[] =>
    list.map((finding) => ({ ...finding, message: findingText(t, finding) }));
  const fixes = check.producers.map((_, index) => proposeFix(text, options, index));
  const message = check.producers.length === 0 ? noProducerText(t, check) : undefined;
  if (flags.json) {
    const producers = check.producers.map((producer, index) => ({
      ...producer,
      ...Object.fromEntries(
        (['refusals', 'missing', 'ignored', 'notes'] as const).map((list) => [list, worded(producer[list])]),
      ),
      fix: fixes[index] && {
        guarantee: fixes[index].producer.guarantee,
        diff: unifiedDiff(fixes[index], file),
      },
    }));
    print(JSON.stringify({ version: 1, file, ...check, message, producers }));
  } else {
    print(
      message ??
        check.producers
          .map((producer, index) => producerText(producer, fixes[index] ?? null, file))
          .join('\n\n\n'),
    );
  }
  warnAboutProfiles(check, flags.profile);
  if (flags.require) enforce(file, check, flags.require);
}

export function checkCommand(): Command {
  return new Command('check')
    .description('Judge a configuration: its guarantee, the deciding lines, and the smallest fix.')
    .argument('<file>', 'properties, YAML, JSON, .env, a start-up log or source code')
    .option('--json', 'print the result as JSON')
    .option('--profile <names>', 'the active Spring or Quarkus profiles')
    .addOption(
      new Option('--client <client>', 'the client, if not the one that the file suggests').choices(CLIENTS),
    )
    .option('--client-version <release>', 'the release of the Java client', release)
    .option('--set <name=value>', 'the value of a placeholder; may be repeated', variable)
    .option('--min-insync-replicas <count>', "the topic's min.insync.replicas", count)
    .option('--replication-factor <count>', "the topic's replication factor", count)
    .addOption(
      new Option('--require <guarantee>', 'exit with 1 unless every producer gives this').choices(GUARANTEES),
    )
    .action(checkFile);
}
