import { stat, writeFile } from 'node:fs/promises';
import { Command, Option } from 'commander';
import { LOCALES, type Locale, translatorFor } from '@/lib/i18n';
import { KeepError } from '@/lib/keep/keep-error';
import { readRecording } from '@/lib/keep/recording';
import { LIMITS } from '@/lib/limits';
import { presetOf } from '@/lib/scenario/presets';
import type { RunView } from '@/lib/view/run-view';
import { progress } from './exit';
import { InputError } from './input-error';
import { readInput } from './read-input';
import { printable } from './result-text';

const MOST_COMPARED = 4;

const WRITE_CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission to write it is missing',
};

async function loadRecording(file: string): Promise<RunView> {
  try {
    return readRecording(await readInput(file, LIMITS.recordingBytes));
  } catch (error) {
    if (!(error instanceof KeepError)) throw error;
    throw new InputError(`${file}: ${printable(error.describe(translatorFor('en')))}`);
  }
}

async function refuseOverwriting(out: string, files: string[]): Promise<void> {
  const identities = [out, ...files].map((file) =>
    stat(file, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => null,
    ),
  );
  const [target, ...sources] = await Promise.all(identities);
  if (target && sources.includes(target)) throw new InputError(`${out}: --out names the recording itself`);
}

function nameOf({ scenario }: RunView, index: number, locale: Locale): string {
  const t = translatorFor(locale);
  const preset = presetOf(scenario.producer);
  return `${index + 1}. ${preset ? t(`common.preset.${preset}.name`) : t('settings.custom')}`;
}

async function writeReport(files: string[], { out, lang }: { out: string; lang: Locale }): Promise<void> {
  if (files.length > MOST_COMPARED)
    throw new InputError(`a report compares at most ${MOST_COMPARED} recordings`);
  await refuseOverwriting(out, files);
  const views = await Promise.all(files.map(loadRecording));
  // React is loaded only here, so that the other commands start without it.
  // biome-ignore lint/style/noRestrictedImports: the report is the one component that the command line shares.
  const { comparisonReport, runReport } = await import('@/components/report/reports');
  const [only] = views;
  const html =
    only && views.length === 1
      ? runReport(only, lang)
      : comparisonReport(
          views.map((view, index) => ({ view, name: nameOf(view, index, lang) })),
          lang,
        );
  await writeFile(out, html).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new InputError(`${out}: ${WRITE_CAUSES[code] ?? message}`);
  });
  progress(`Wrote ${out}`);
}

export function reportCommand(): Command {
  return new Command('report')
    .description('write a report that opens offline and prints on A4')
    .argument('<recordings...>', 'what `acklab run --events` printed or the Lab saved; several are compared')
    .requiredOption('--out <file>', 'the HTML file to write')
    .addOption(new Option('--lang <language>', 'its language').choices(LOCALES).default('en'))
    .action(writeReport);
}
