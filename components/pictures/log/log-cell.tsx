import { clsx } from 'clsx';
import { Clock, type LucideIcon, Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { monoWidth } from '@/components/pictures/marks/text-width';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Column, Gap } from '@/lib/core/view/log-columns';
import { type RecordOutcome, recordOutcome } from '@/lib/core/view/outcomes';
import type { RunView } from '@/lib/core/view/run-view';

export type CellOutcome = RecordOutcome | Gap['outcome'];

export const CELL_LOOKS: Record<CellOutcome, { Icon: LucideIcon; box: string }> = {
  ...OUTCOMES,
  open: { Icon: Clock, box: 'border border-dashed border-strong bg-card text-ink' },
  cut: { Icon: Scissors, box: 'border border-dashed border-strong bg-card text-muted' },
};

export const TALL_CELL = 40;
export const LOW_CELL = 24;
export const CELL_GAP = 4;

/** The least distance from one cell to the next at which every name in the run fits. */
export function leastPitch(view: RunView, height: number): number {
  const name = monoWidth(`m${view.timeline.newestMessage}`, 12) + (height < TALL_CELL ? 20 : 8);
  return Math.max(name, view.logs.hasTransactions ? 46 : 30) + CELL_GAP;
}

export function cellOutcome(view: RunView, column: Column): CellOutcome {
  return column.gap ? column.gap.outcome : recordOutcome(view, column.record);
}

export function messageOf(column: Column): number {
  return column.gap ? column.gap.message : column.record.message;
}

export function cellName(column: Column): string {
  const event = column.record?.event;
  if (event?.type === 'marker') return event.commit ? 'commit' : 'abort';
  return messageOf(column) === 0 ? '?' : `m${messageOf(column)}`;
}

interface LogCellProps {
  view: RunView;
  column: Column;
  height: number;
  outlined?: boolean;
  /** The chosen reader does not get it. */
  unread?: boolean;
}

export function LogCell({ view, column, height, outlined, unread }: LogCellProps): ReactNode {
  const t = useTranslations();
  const outcome = cellOutcome(view, column);
  const { Icon, box } = CELL_LOOKS[outcome];
  const tall = height >= TALL_CELL;
  const inInput = !column.gap && column.record.event.topic === 'input';
  const [booking] = inInput ? view.judge.listsOf(column.record.message).ledger : [];
  const BookingIcon = booking && booking !== outcome && OUTCOMES[booking].Icon;
  const words = [
    outcome === 'open' || outcome === 'cut' ? t(`log.${outcome}`) : t(`common.outcome.${outcome}`),
    booking && t(`log.booking.${booking}`),
    unread && t('log.unread'),
  ];
  return (
    <span
      data-outcome={outcome}
      data-unread={unread || undefined}
      title={`${cellName(column)}: ${words.filter(Boolean).join('; ')}`}
      style={{ height }}
      className={clsx(
        'relative flex w-full items-center justify-center gap-0.5 rounded-cell font-medium font-mono leading-4',
        tall && 'flex-col',
        outcome === 'marker' ? 'text-fact' : 'text-label',
        box,
        outlined && 'outline-[1.5px] outline-ink',
        unread && 'bg-transparent! line-through',
      )}
    >
      {(tall || outcome !== 'marker') && <Icon aria-hidden className="size-3 shrink-0" strokeWidth={2.5} />}
      {cellName(column)}
      {BookingIcon && (
        <span
          className={clsx(
            'absolute -right-1 grid size-4 place-items-center rounded-full',
            tall ? '-top-1' : '-top-2.5',
            OUTCOMES[booking].box,
          )}
        >
          <BookingIcon aria-hidden className="size-2.5" strokeWidth={2.5} />
        </span>
      )}
    </span>
  );
}
