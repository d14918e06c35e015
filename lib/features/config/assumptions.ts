import type { Translator } from '@/lib/i18n';
import { IMPORT } from './spring/imports';
import type { CheckOptions, ConfigCheck } from './types';

/** A file is judged without the settings that it loads from elsewhere once this variable is given as empty. */
export function leavesOutImports({ variables }: CheckOptions): boolean {
  return variables?.[IMPORT] === '';
}

export function withImportsLeftOut({ variables = {} }: CheckOptions, isLeftOut: boolean): CheckOptions {
  const others = Object.entries(variables).filter(([name]) => name !== IMPORT);
  return { variables: Object.fromEntries(isLeftOut ? [...others, [IMPORT, '']] : others) };
}

/** What was chosen for a verdict, for a reader who cannot see the controls. */
export function assumptionTexts(
  t: Translator,
  { activeProfiles, cloudPlatforms }: ConfigCheck,
  options: CheckOptions,
): string[] {
  const { cloudPlatform, frameworkVersion } = options;
  return [
    activeProfiles.length > 0 && t('check.field.profiles', { active: activeProfiles.join(', ') }),
    cloudPlatforms.length > 0 &&
      `${t('check.field.cloudPlatform')}: ${cloudPlatform ?? t('check.field.noPlatform')}`,
    frameworkVersion && `${t('check.field.frameworkVersion')}: ${frameworkVersion}`,
    leavesOutImports(options) && `${t('check.field.imports')}: ${t('check.field.importsLeftOut')}`,
  ].filter((text): text is string => Boolean(text));
}
