import { Command, Option } from 'commander';
import { presetOf } from '@/lib/core/scenario/presets';
import type { RunView } from '@/lib/core/view/run-view';
import { KeepError } from '@/lib/features/keep/keep-error';
import { readRecording } from '@/lib/features/keep/recording';
import { isSteady, repeat, repeatText } from '@/lib/features/keep/repeat';
import { LOCALES, type Locale, translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';
import { progress } from './exit';
import { InputError } from './input-error';
import { refuseOverwriting, writeOutput } from './output-file';
import { readWithin } from './read-input';
import { reportOutput } from './report-file';
import { printable } from './result-text';

const MOST_COMPARED = 4;
const MOST_MESSAGES_UNANNOUNCED = 500;

async function loadRecording(file: string): Promise<RunView> {
  try {
    const bytes = await readWithin(file, LIMITS.recordingBytes);
    if (!bytes) throw new KeepError('too-large');
    return readRecording(bytes);
  } catch (error) {
    if (!(error instanceof KeepError)) throw error;
    throw new InputError(`${file}: ${printable(error.describe(translatorFor('en')))}`);
  }
}

function nameOf({ scenario }: RunView, index: number, locale: Locale): string {
  const t = translatorFor(locale);
  const preset = presetOf(scenario.producer);
  return `${index + 1}. ${preset ? t(`common.preset.${preset}.name`) : t('settings.custom')}`;
}

async function writeReport(files: string[], { out, lang }: { out: string; lang: Locale }): Promise<void> {
  if (files.length > MOST_COMPARED)
    throw new InputError(`a report compares at most ${MOST_COMPARED} recordings`);
  const output = { ...reportOutput(out), flag: '--out' };
  await refuseOverwriting(output, files);
  const views: RunView[] = [];
  for (const file of files) views.push(await loadRecording(file));
  if (views.some(({ scenario }) => scenario.application.messages > MOST_MESSAGES_UNANNOUNCED))
    progress('Running it again, to see what repeats…');
  const options = {
    runners: { simulated: runnerOn(embeddedCluster()) },
    signal: new AbortController().signal,
  };
  const repeated = await Promise.all(views.map((view) => repeat(view.judge.result(), options)));
  for (const [index, again] of repeated.entries())
    if (!isSteady(again)) progress(`${files[index]}: ${repeatText(translatorFor('en'), again)}`);
  // React is loaded only here, so that the other commands start without it.
  const { comparisonReport, runReport } = await import('@/components/panels/report/reports');
  const [only] = views;
  const html =
    only && views.length === 1
      ? runReport(only, lang, repeated)
      : comparisonReport(
          views.map((view, index) => ({ view, name: nameOf(view, index, lang) })),
          lang,
          repeated,
        );
  await writeOutput(output, html);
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
