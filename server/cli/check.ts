import { Command, InvalidArgumentError, Option } from 'commander';
import { checkConfig } from '@/lib/features/config/check';
import { errorText, shortfallText } from '@/lib/features/config/describe';
import { ConfigError } from '@/lib/features/config/error';
import { type Fix, proposeFix } from '@/lib/features/config/fix';
import { inputOf, type OpenFile } from '@/lib/features/config/open-files';
import { Screen } from '@/lib/features/config/privacy/screen';
import { withoutMessage } from '@/lib/features/config/privacy/without-message';
import { shortfallOf } from '@/lib/features/config/requirement';
import { CLOUD_PLATFORMS } from '@/lib/features/config/spring/profiles';
import {
  type CheckOptions,
  CLIENTS,
  type ConfigCheck,
  GUARANTEES,
  type RunningGuarantee,
} from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { needsCode, pathBeside, readFiles, withAllFixes, writeFiles } from './check-files';
import { checkJson } from './check-json';
import { checkText, writtenText } from './check-text';
import { EXIT, progress, raiseExitStatus } from './exit';
import { InputError } from './input-error';
import { wholeNumber } from './whole-number';

interface Flags extends CheckOptions {
  json?: boolean;
  require?: RunningGuarantee;
  set?: Record<string, string>;
  write?: boolean;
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

/** Nothing of the files reaches the output but through this. */
function judge(
  file: string,
  files: OpenFile[],
  options: CheckOptions,
): { check: ConfigCheck; fixes: (Fix | null)[] } {
  const input = inputOf(files, options);
  try {
    const check = checkConfig(...input);
    const screen = new Screen(...input);
    const fixes = check.producers.map((_, index) => proposeFix(...input, index));
    return { check: screen.check(check), fixes: fixes.map((fix) => fix && screen.fix(fix)) };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new InputError(printable(`${file}: ${errorText(t, new Screen(...input).error(error))}`));
  }
}

/** A file's own text must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

function nameAssumptions({ profiles, activeProfiles, cloudPlatforms }: ConfigCheck, flags: Flags): void {
  if (profiles.length > 0 && flags.profile === undefined) {
    const active = activeProfiles.join(', ') || 'default';
    progress(printable(`Profile: ${active}. The file has ${profiles.join(', ')}; choose with --profile.`));
  }
  if (cloudPlatforms.length > 0 && flags.cloudPlatform === undefined)
    progress(`The file has settings for ${cloudPlatforms.join(', ')}; choose with --cloud-platform.`);
}

function enforce(file: string, { producers }: ConfigCheck, required: RunningGuarantee): void {
  const unmet = producers.flatMap((producer) => {
    const shortfall = shortfallOf(producer, required);
    return shortfall ? shortfallText(t, producer, required, shortfall) : [];
  });
  if (producers.length === 0) unmet.push(`there is no producer that could be ${required}`);
  for (const line of unmet) progress(printable(`${file}: ${line}`));
  if (unmet.length > 0) raiseExitStatus(EXIT.unmet);
}

async function report(file: string, flags: Flags): Promise<void> {
  const options = { ...flags, variables: flags.set };
  const files = await readFiles(file);
  const { check, fixes } = judge(file, files, options);
  const fixed = flags.write ? withAllFixes(files, options, flags.require) : files;
  const changed = fixed.filter(({ text }, index) => text !== files[index]?.text);
  const after = changed.length > 0 ? judge(file, fixed, options).check : check;
  await writeFiles(file, changed);
  const paths = changed.map(({ name }) => pathBeside(file, name));
  if (flags.json) {
    const guarantees = after.producers.map(({ guarantee }) => guarantee);
    const written = flags.write && { files: paths, guarantees };
    print(JSON.stringify({ version: 1, file, ...checkJson(file, check, fixes), written }));
  } else {
    print(checkText(file, check, fixes));
    if (flags.write) print(`\n${writtenText(paths, check, after)}`);
    else if (fixes.some(Boolean))
      print('\nValues other than delivery settings are hidden. To apply a fix, add --write.');
    if (!flags.require && fixes.some(needsCode))
      print('A transactional id needs code too, so --write adds one only with --require transactional.');
  }
  nameAssumptions(check, flags);
  if (flags.require) enforce(file, after, flags.require);
}

async function checkFile(file: string, flags: Flags): Promise<void> {
  await report(file, flags).catch((thrown: Error) => {
    const error = thrown instanceof InputError ? thrown : withoutMessage(thrown);
    if (flags.json) print(JSON.stringify({ version: 1, file, error: error.message }));
    throw error;
  });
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
    .option(
      '--framework-version <release>',
      'the release of the framework, where its defaults depend on it',
      release,
    )
    .addOption(
      new Option('--cloud-platform <name>', 'the platform that Spring Boot detects').choices(CLOUD_PLATFORMS),
    )
    .option('--set <name=value>', 'the value of a placeholder; may be repeated', variable)
    .option('--min-insync-replicas <count>', "the topic's min.insync.replicas", count)
    .option('--replication-factor <count>', "the topic's replication factor", count)
    .addOption(
      new Option('--require <guarantee>', 'exit with 1 unless every producer gives this').choices(GUARANTEES),
    )
    .option('--write', 'apply the fixes to the files')
    .action(checkFile);
}
