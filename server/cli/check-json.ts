import { type AnyRemark, noProducerText, remarkText } from '@/lib/features/config/describe';
import { unifiedDiff } from '@/lib/features/config/diff';
import type { Fix } from '@/lib/features/config/fix';
import type { ConfigCheck } from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { pathBeside } from './check-files';

const t = translatorFor('en');

const LISTS = ['refusals', 'missing', 'undecided', 'ignored', 'notes', 'sideEffects'] as const;

/** The lists of remarks that it has, each remark with its sentence. */
function worded(holder: Partial<Record<(typeof LISTS)[number], AnyRemark[]>>): object {
  return Object.fromEntries(
    LISTS.map((list) => [
      list,
      holder[list]?.map((remark) => ({ ...remark, message: remarkText(t, remark) })),
    ]),
  );
}

export function checkJson(
  file: string,
  check: ConfigCheck,
  fixes: (Fix | null)[],
): Record<'producers' | 'consumers', object[]> & { message?: string } {
  const pathOf = (name: string): string => pathBeside(file, name);
  const fixJson = (fix: Fix): object => ({
    guarantee: fix.producer.guarantee,
    diff: unifiedDiff(fix, pathOf),
    files: fix.files.map(({ name }) => pathOf(name)),
    ...worded(fix),
  });
  return {
    ...check,
    message: check.producers.length === 0 ? noProducerText(t, check) : undefined,
    producers: check.producers.map((producer, index) => ({
      ...producer,
      ...worded(producer),
      fix: fixes[index] ? fixJson(fixes[index]) : null,
    })),
    consumers: check.consumers.map((consumer) => ({ ...consumer, ...worded(consumer) })),
  };
}
