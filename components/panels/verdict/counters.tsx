import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { Counters } from '@/lib/core/judge/types';

/** The ledger's lists, under names that the log's do not have. */
const OF_LEDGER = { bookedTwice: 'duplicated', neverBooked: 'lost', deadLettered: 'deadLettered' } as const;

type LogCounter = Exclude<keyof Counters, 'output' | 'ledger' | 'extraCopies'>;
export type CounterName = LogCounter | keyof typeof OF_LEDGER;

function listOf(name: CounterName): (typeof OF_LEDGER)[keyof typeof OF_LEDGER] | undefined {
  return OF_LEDGER[name as keyof typeof OF_LEDGER];
}

export function countOf(counters: Counters, name: CounterName): number {
  const list = listOf(name);
  return list ? (counters.ledger?.[list] ?? 0) : counters[name as LogCounter];
}

const FILLS: Partial<Record<CounterName, string>> = {
  duplicated: 'bg-duplicated-fill',
  deduplicated: 'bg-deduplicated-fill',
  lost: 'bg-lost-fill',
  failed: 'bg-marker-fill',
  writtenDespiteError: 'bg-duplicated-fill',
  reordered: 'bg-duplicated-fill',
  aborted: 'bg-aborted-fill',
  bookedTwice: 'bg-duplicated-fill',
  neverBooked: 'bg-lost-fill',
  deadLettered: 'bg-marker-fill',
};

interface CounterRowProps {
  counters: Counters;
  names: CounterName[];
  className?: string;
}

export function CounterRow({ counters, names, className }: CounterRowProps): ReactNode {
  const t = useTranslations('verdict');
  const format = useFormatter();
  return (
    <ul
      aria-label={t('counters')}
      className={clsx('flex flex-wrap items-center gap-x-3.5 text-label', className)}
    >
      {names.map((name) => {
        const count = countOf(counters, name);
        const look = count > 0 && FILLS[name] ? OUTCOMES[listOf(name) ?? (name as OutcomeKind)] : undefined;
        return (
          <li
            key={name}
            data-counter={name}
            className={clsx(
              'flex h-6 items-center gap-1 whitespace-nowrap rounded-cell',
              look ? ['-mx-1 px-1.5 font-semibold', look.text, FILLS[name]] : 'text-muted',
            )}
          >
            {look && <look.Icon aria-hidden className="size-3.5" />}
            <span
              className={clsx('font-semibold text-[1.25em] tabular-nums', !look && count > 0 && 'text-ink')}
            >
              {format.number(count)}
            </span>{' '}
            {t(`counter.${name}`, { count })}
          </li>
        );
      })}
    </ul>
  );
}
