import { clsx } from 'clsx';
import { Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import type { Verdict } from '@/lib/judge/types';
import { type ListOf, VERDICT_LISTS, type VerdictPart } from '@/lib/scenario/types';

export const VERDICT_PARTS = Object.keys(VERDICT_LISTS) as VerdictPart[];

/** One of a verdict's three answers, which are never summed up as "exactly-once". */
export function Answer({ verdict, part }: { verdict: Verdict; part: VerdictPart }): ReactNode {
  const t = useTranslations('verdict');
  const format = useFormatter();
  const lists: Partial<Record<ListOf<VerdictPart>, number[]>> | null = verdict[part];
  if (!lists) {
    return (
      <span data-answer={part} className="flex items-center gap-1.5 text-muted">
        <Minus aria-hidden className="size-3.5" />
        {t('untested')}
      </span>
    );
  }
  const found = VERDICT_LISTS[part]
    .map((list) => ({ list, count: lists[list]?.length ?? 0 }))
    .filter(({ count }) => count > 0);
  const items = found.map(({ list, count }) => ({
    outcome: list,
    text: `${format.number(count)} ${t(`counter.${list}`)}`,
  }));
  return (
    <span data-answer={part} className="flex flex-wrap gap-x-2.5 gap-y-0.5 font-semibold">
      {(items.length > 0 ? items : [{ outcome: 'stored' as const, text: t('once') }]).map(
        ({ outcome, text }) => (
          <span
            key={outcome}
            className={clsx('flex items-center gap-1.5 whitespace-nowrap', OUTCOMES[outcome].text)}
          >
            <OutcomeBadge outcome={outcome} />
            {text}
          </span>
        ),
      )}
    </span>
  );
}
