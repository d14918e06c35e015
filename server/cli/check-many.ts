import { errorText } from '@/lib/features/config/describe';
import { withoutMessage } from '@/lib/features/config/privacy/without-message';
import { opened } from '@/lib/features/config/repository/configurations';
import { riskOfService } from '@/lib/features/config/repository/rows';
import { survey } from '@/lib/features/config/repository/survey';
import type { Configuration, Service, Survey } from '@/lib/features/config/repository/types';
import type { Walked } from '@/lib/features/config/repository/walk';
import { skippedText } from '@/lib/features/config/repository/wording';
import { splitNames } from '@/lib/features/config/text';
import { translatorFor } from '@/lib/i18n';
import { pathBeside, withAllFixes, writeFiles } from './check-files';
import type { Flags } from './check-flags';
import { checkJson } from './check-json';
import { judge } from './check-one';
import { print, printable, warn } from './check-output';
import { filesAt, together } from './check-paths';
import { serviceName, surveyText } from './check-table';
import { EXIT, raiseExitStatus } from './exit';
import { InputError } from './input-error';

const t = translatorFor('en');

/** One bad path does not keep the others from being checked. */
function reportBad(file: string, message: string, { json }: Flags): void {
  if (json) print(JSON.stringify({ version: 1, file, error: message }));
  warn(message);
  raiseExitStatus(EXIT.badInput);
}

async function walkAll(paths: string[], flags: Flags): Promise<Walked> {
  const walks: Walked[] = [];
  for (const path of paths)
    try {
      walks.push(await filesAt(path, flags.exclude ?? []));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reportBad(path, error.message, flags);
    }
  return together(walks);
}

async function writeFixes({ services }: Survey, flags: Flags): Promise<void> {
  const written = new Set<string>();
  for (const { files, options, check } of services.flatMap((service) => service.configurations)) {
    if (!check) continue;
    const open = await Promise.all(files.map(opened));
    const changed = withAllFixes(open, options, flags.require, flags.requireConsumer).filter(
      ({ text }, index) => text !== open[index]?.text,
    );
    await writeFiles(files[0].path, changed);
    for (const path of changed.map(({ name }) => pathBeside(files[0].path, name))) {
      if (!written.has(path)) warn(`Wrote ${path}`);
      written.add(path);
    }
  }
  if (written.size === 0) warn('Nothing was written: there is no fix to apply.');
}

async function clientsJson({
  files,
  options,
  check,
  profile,
}: Configuration): Promise<Record<'producers' | 'consumers', object[]>> {
  if (!check) return { producers: [], consumers: [] };
  const { path } = files[0];
  const { fixes } = judge(path, await Promise.all(files.map(opened)), options);
  const { producers, consumers } = checkJson(path, check, fixes);
  const placed = (client: object): object => ({ ...client, path, profile });
  return { producers: producers.map(placed), consumers: consumers.map(placed) };
}

async function serviceJson(service: Service): Promise<object> {
  const { configurations } = service;
  const active = configurations.filter(({ profile }) => profile === undefined);
  const clients = async (some: Configuration[]): Promise<object> => {
    const all = await Promise.all(some.map(clientsJson));
    return {
      producers: all.flatMap(({ producers }) => producers),
      consumers: all.flatMap(({ consumers }) => consumers),
    };
  };
  const files = [...new Set(configurations.flatMap((each) => each.files.map(({ path }) => path)))];
  const names = (list: 'profiles' | 'activeProfiles' | 'cloudPlatforms'): object => ({
    [list]: [...new Set(active.flatMap(({ check }) => check?.[list] ?? []))],
  });
  return {
    version: 1,
    service: serviceName(service),
    risk: riskOfService(service),
    file: files[0],
    files,
    ...names('profiles'),
    ...names('activeProfiles'),
    ...names('cloudPlatforms'),
    ...(await clients(active)),
    otherProfiles: await clients(configurations.filter((each) => !active.includes(each))),
    unread: configurations.flatMap(({ files: [{ path }], error, profile }) =>
      error ? { path, profile, error: errorText(t, error) } : [],
    ),
  };
}

async function report(paths: string[], flags: Flags): Promise<Survey> {
  const walked = await walkAll(paths, flags);
  let found = await survey(walked, flags);
  const unknown = splitNames(flags.profile).find((name) => !found.profiles.includes(name));
  if (unknown !== undefined) throw new InputError(printable(`No file names the profile “${unknown}”.`));
  if (flags.write) {
    await writeFixes(found, flags);
    found = await survey(walked, flags);
  }
  for (const skipped of found.skipped) warn(`Skipped ${skipped.path}: ${skippedText(t, skipped)}`);
  for (const { files, error } of found.services.flatMap((service) => service.configurations)) {
    if (error) warn(`${files[0].path}: ${errorText(t, error)}`);
    if (error && files.some(({ isNamed }) => isNamed)) raiseExitStatus(EXIT.badInput);
  }
  if (!flags.json) print(surveyText(found));
  else if (found.services.length === 0) warn(surveyText(found));
  else for (const service of found.services) print(JSON.stringify(await serviceJson(service)));
  return found;
}

/** Prints a table of the services in these files and folders, or a line of JSON for each. */
export function checkMany(paths: string[], flags: Flags): Promise<Survey> {
  return report(paths, flags).catch((thrown: Error) => {
    throw thrown instanceof InputError ? thrown : withoutMessage(thrown);
  });
}
