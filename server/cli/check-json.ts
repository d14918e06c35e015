import { type AnyRemark, noProducerText, remarkText } from '@/lib/features/config/describe';
import { neededCodeText } from '@/lib/features/config/describe-consumer';
import { unifiedDiff } from '@/lib/features/config/diff';
import type { Change } from '@/lib/features/config/fix-search';
import type { ConfigCheck } from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { type Fixes, pathBeside } from './check-files';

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
  fixes: Fixes,
): Record<'producers' | 'consumers', object[]> & { message?: string } {
  const pathOf = (name: string): string => pathBeside(file, name);
  const fixJson = (fix: Change, guarantee: string): object => ({
    guarantee,
    diff: unifiedDiff(fix, pathOf),
    files: fix.files.map(({ name }) => pathOf(name)),
    ...worded(fix),
  });
  return {
    ...check,
    message: check.producers.length === 0 ? noProducerText(t, check) : undefined,
    producers: check.producers.map((producer, index) => {
      const fix = fixes.producers[index];
      return { ...producer, ...worded(producer), fix: fix ? fixJson(fix, fix.producer.guarantee) : null };
    }),
    consumers: check.consumers.map((consumer, index) => {
      const fix = fixes.consumers[index];
      const code = fix && { needsCode: fix.needsCode, message: neededCodeText(t, fix) || undefined };
      return {
        ...consumer,
        ...worded(consumer),
        fix: fix ? { ...fixJson(fix, fix.consumer.guarantee), ...code } : null,
      };
    }),
  };
}
