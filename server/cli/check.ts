import { Command, InvalidArgumentError, Option } from 'commander';
import { type Finding, findingsOf, unmetBy, unmetByUnseen } from '@/lib/features/config/repository/findings';
import type { Survey } from '@/lib/features/config/repository/types';
import { CLOUD_PLATFORMS } from '@/lib/features/config/spring/profiles';
import { CLIENTS, CONSUMER_GUARANTEES, GUARANTEES } from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import type { Flags } from './check-flags';
import { checkMany } from './check-many';
import { checkFile } from './check-one';
import { warn } from './check-output';
import { foundAt, isFolder } from './check-paths';
import { sarifOf } from './check-sarif';
import { EXIT, raiseExitStatus } from './exit';
import { type Output, refuseOverwriting, writeOutput } from './output-file';
import { wholeNumber } from './whole-number';

type Found = Pick<Survey, 'services' | 'skipped'>;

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

/** Where nothing was seen, nothing is met. */
function enforce(paths: string[], { services, skipped }: Found, flags: Flags): Finding[] {
  if (!flags.require && !flags.requireConsumer) return [];
  const configurations = services.flatMap((service) => service.configurations);
  const unmet = [
    ...configurations.flatMap((configuration) => unmetBy(t, configuration, flags)),
    ...unmetByUnseen(t, skipped),
  ];
  const lines = unmet.map(({ path, message }) => `${path}: ${message}`);
  for (const [role, required] of [
    ['producer', flags.require],
    ['consumer', flags.requireConsumer],
  ] as const)
    if (required && !configurations.some(({ check }) => check?.[`${role}s`].length))
      lines.push(`${paths.join(', ')}: there is no ${role} that could be ${required}`);
  for (const line of lines) warn(line);
  if (lines.length > 0) raiseExitStatus(EXIT.unmet);
  return unmet;
}

async function checkOne(path: string, options: Flags): Promise<Found> {
  const check = await checkFile(path, options);
  return { services: [{ path, configurations: [{ files: [foundAt(path)], options, check }] }], skipped: [] };
}

async function checkPaths(
  paths: [string, ...string[]],
  given: Flags & { set?: Record<string, string> },
): Promise<void> {
  const flags = { ...given, variables: given.set };
  const sarif: Output | undefined =
    flags.sarif === undefined ? undefined : { flag: '--sarif', path: flags.sarif, kind: 'SARIF log' };
  if (sarif) await refuseOverwriting(sarif, paths);
  const [first, second] = paths;
  const isOne = second === undefined && !(await isFolder(first));
  const { services, skipped } = await (isOne ? checkOne(first, flags) : checkMany(paths, flags));
  const unmet = enforce(paths, { services, skipped }, flags);
  if (!sarif) return;
  const findings = services.flatMap((service) => findingsOf(t, service));
  await writeOutput(sarif, sarifOf([...findings, ...unmet], skipped, first));
}

export function checkCommand(): Command {
  return new Command('check')
    .description(
      'Judge a configuration: its guarantees, the deciding lines and the smallest fix. Or every service in a folder.',
    )
    .argument('<path...>', 'a folder, or a file: properties, YAML, JSON, .env, a start-up log or source code')
    .option('--json', 'print the result as JSON, one line for each service')
    .option('--profile <names>', 'the active Spring or Quarkus profiles')
    .addOption(
      new Option('--client <client>', 'the client, if not the one that the file suggests').choices(CLIENTS),
    )
    .option('--client-version <release>', 'the release of the Java client or of kafka-python', release)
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
    .addOption(
      new Option('--require-consumer <guarantee>', 'exit with 1 unless every consumer gives this').choices(
        CONSUMER_GUARANTEES,
      ),
    )
    .option('--sarif <file>', 'write the findings as SARIF, for a pull request')
    .option(
      '--exclude <pattern>',
      'leave this out of a folder, as a line of .gitignore would; may be repeated',
      (pattern, earlier: string[] = []) => [...earlier, pattern],
    )
    .option('--write', 'apply the fixes to the files')
    .action(checkPaths);
}
