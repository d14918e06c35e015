import type { Cure, NoCure } from '@/lib/explain/cure/cure';
import type { CureName } from '@/lib/explain/cure/cures';
import type { Translator } from '@/lib/i18n';

/** How each works, and what it leaves open. */
export function curesText(t: Translator, names: CureName[]): string {
  return names
    .map((name) => `${t(`cure.cures.${name}.how`)} ${t(`cure.cures.${name}.leavesOpen`)}`)
    .join(' ');
}

export function cureTitle(t: Translator, cure: Cure | NoCure): string {
  if ('none' in cure) return t('cure.noneTitle');
  return t(cure.settings.length > 1 ? 'cure.several' : 'cure.title');
}

export function cureText(t: Translator, cure: Cure | NoCure): string {
  if ('none' in cure) return t(`cure.none.${cure.none}`);
  return curesText(t, cure.narrows ? [cure.why, cure.narrows] : [cure.why]);
}
