import { clsx } from 'clsx';
import { Landmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { RunView } from '@/lib/core/view/run-view';
import { moneyOf } from '@/lib/i18n';

/** What the consumer has booked, beside what was sent. Nothing for a run without one. */
export function LedgerSum({
  view,
  className,
}: {
  view: RunView | null | undefined;
  className?: string;
}): ReactNode {
  const t = useTranslations();
  if (!view?.scenario.consumer) return null;
  return (
    <p data-ledger className={clsx('flex items-center gap-[0.5em] text-muted tabular-nums', className)}>
      <Landmark aria-hidden className="size-[1.15em] shrink-0 text-ink" />
      <span>
        {t.rich('flow.ledgerSum', {
          booked: t('common.money', { amount: view.consumer.balanceEur }),
          sent: moneyOf(t, view.judge.counters().sent),
          b: (sum) => <strong className="font-semibold text-[1.2em] text-ink">{sum}</strong>,
        })}
      </span>
    </p>
  );
}
