import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { PresenterView, SeatState } from '@/lib/features/rooms/views';
import { spotlight } from './presenting';

export function hasRun({ run }: SeatState): boolean {
  return run === 'winning' || run === 'latest';
}

export function Seats({ view }: { view: PresenterView }): ReactNode {
  const t = useTranslations('room');
  if (view.seats.length === 0) return <p className="text-[max(1em,13px)] text-muted">{t('noSeats')}</p>;
  return (
    <ul
      data-arrows
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
      tabIndex={0}
      aria-label={t('seats')}
      className="flex min-h-0 flex-wrap content-start gap-[0.4em] overflow-y-auto p-1"
    >
      {view.seats.map((seat) => {
        const { number, online, done, run } = seat;
        const label = `${t('seat', { seat: number })}: ${t('seatState', { online: String(online), done: String(done) })}`;
        return (
          <li key={number}>
            <button
              type="button"
              aria-label={label}
              title={run === 'tooLong' ? `${label}. ${t('tooLong')}` : label}
              disabled={!hasRun(seat)}
              onClick={() => spotlight(number)}
              className={clsx(
                'flex h-[2.3em] w-[3.2em] items-center justify-center gap-[0.1em] rounded-control border font-semibold tabular-nums',
                done ? 'border-ink bg-ink text-card' : 'bg-card enabled:border-strong',
                !online && (done ? 'opacity-70' : 'border-dashed font-normal text-muted'),
              )}
            >
              {done && <Check aria-hidden className="size-[0.9em]" strokeWidth={3} />}
              {number}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
