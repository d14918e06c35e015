import { checkConfig } from '@/lib/features/config/check';
import { proposeConsumerFix } from '@/lib/features/config/consumer-fix';
import { errorText } from '@/lib/features/config/describe';
import { ConfigError } from '@/lib/features/config/error';
import { proposeFix } from '@/lib/features/config/fix';
import { inputOf, type OpenFile } from '@/lib/features/config/open-files';
import { Screen } from '@/lib/features/config/privacy/screen';
import { withoutMessage } from '@/lib/features/config/privacy/without-message';
import type { CheckOptions, ConfigCheck } from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { type Fixes, needsCode, pathBeside, readFiles, withAllFixes, writeFiles } from './check-files';
import type { Flags } from './check-flags';
import { checkJson } from './check-json';
import { print, printable, warn } from './check-output';
import { checkText, writtenText } from './check-text';
import { InputError } from './input-error';

const t = translatorFor('en');

/** Nothing of the files reaches the output but through this. */
export function judge(
  file: string,
  files: OpenFile[],
  options: CheckOptions,
): { check: ConfigCheck; fixes: Fixes } {
  const input = inputOf(files, options);
  try {
    const check = checkConfig(...input);
    const screen = new Screen(...input);
    const fixes = {
      producers: check.producers
        .map((_, index) => proposeFix(...input, index))
        .map((fix) => fix && screen.fix(fix)),
      consumers: check.consumers
        .map((_, index) => proposeConsumerFix(...input, index))
        .map((fix) => fix && screen.consumerFix(fix)),
    };
    return { check: screen.check(check), fixes };
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new InputError(printable(`${file}: ${errorText(t, new Screen(...input).error(error))}`));
  }
}

function nameAssumptions({ profiles, activeProfiles, cloudPlatforms }: ConfigCheck, flags: Flags): void {
  if (profiles.length > 0 && flags.profile === undefined) {
    const active = activeProfiles.join(', ') || 'default';
    warn(`Profile: ${active}. The file has ${profiles.join(', ')}; choose with --profile.`);
  }
  if (cloudPlatforms.length > 0 && flags.cloudPlatform === undefined)
    warn(`The file has settings for ${cloudPlatforms.join(', ')}; choose with --cloud-platform.`);
}

async function report(file: string, flags: Flags): Promise<ConfigCheck> {
  const files = await readFiles(file);
  const { check, fixes } = judge(file, files, flags);
  const fixed = flags.write ? withAllFixes(files, flags, flags.require, flags.requireConsumer) : files;
  const changed = fixed.filter(({ text }, index) => text !== files[index]?.text);
  const after = changed.length > 0 ? judge(file, fixed, flags).check : check;
  await writeFiles(file, changed);
  const paths = changed.map(({ name }) => pathBeside(file, name));
  if (flags.json) {
    const guarantees = after.producers.map(({ guarantee }) => guarantee);
    const consumerGuarantees =
      after.consumers.length > 0 ? after.consumers.map(({ guarantee }) => guarantee) : undefined;
    const written = flags.write && { files: paths, guarantees, consumerGuarantees };
    print(JSON.stringify({ version: 1, file, ...checkJson(file, check, fixes), written }));
  } else {
    print(checkText(file, check, fixes));
    if (flags.write) print(`\n${writtenText(paths, check, after)}`);
    else if ([...fixes.producers, ...fixes.consumers].some(Boolean))
      print('\nValues other than delivery settings are hidden. To apply a fix, add --write.');
    if (!flags.require && fixes.producers.some(needsCode))
      print('A transactional id needs code too, so --write adds one only with --require transactional.');
    if (!flags.requireConsumer && fixes.consumers.some((fix) => fix?.needsCode))
      print(
        'The consumer’s fix needs code too, so --write applies it only with --require-consumer at-least-once.',
      );
  }
  nameAssumptions(check, flags);
  return after;
}

/** Prints all about one file, and gives what holds after `--write`. */
export function checkFile(file: string, flags: Flags): Promise<ConfigCheck> {
  return report(file, flags).catch((thrown: Error) => {
    const error = thrown instanceof InputError ? thrown : withoutMessage(thrown);
    if (flags.json) print(JSON.stringify({ version: 1, file, error: error.message }));
    throw error;
  });
}
