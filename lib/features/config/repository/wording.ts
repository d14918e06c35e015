import type { Translator } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { type AnyGuarantee, type Cell, type Part, RISKS, riskOfService } from './rows';
import type { Service, Skipped } from './types';

/** `label` words a guarantee: the terminal has the names that flags take, and a page has words. */
export function cellText(t: Translator, cell: Cell, label: (guarantee: AnyGuarantee) => string): string {
  const { profile } = cell.configuration;
  const answer = (): string => {
    if (cell.part === 'file') return t('repository.unreadable');
    if (cell.part !== 'topic') return label(cell.guarantee);
    return cell.settings.map(({ name, value }) => `${name}=${value}`).join(', ');
  };
  return profile ? t('repository.withProfile', { answer: answer(), profile }) : answer();
}

/** A file that cannot be read may hold a client of either kind. */
export function cellsFor(part: Part, cells: Cell[]): Cell[] {
  return cells.filter((cell) => cell.part === part || (cell.part === 'file' && part === 'producer'));
}

export function skippedText(t: Translator, { reason }: Skipped): string {
  return t(`repository.skip.${reason}`, { megabytes: LIMITS.configurationBytes / 1024 ** 2 });
}

/** The gravest risk with the number of services that have it, then the others. */
export function tallyTexts(t: Translator, services: Service[]): string[] {
  const risks = services.map(riskOfService);
  return RISKS.flatMap((risk) => {
    const count = risks.filter((each) => each === risk).length;
    return count === 0 ? [] : t(`repository.tally.${risk}`, { count });
  });
}
