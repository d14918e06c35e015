import { clsx } from 'clsx';
import {
  ChevronRight,
  CircleHelp,
  Database,
  EyeOff,
  Hand,
  Inbox,
  Landmark,
  type LucideIcon,
  Send,
} from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Breakable } from '@/components/ui/breakable';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import { originText, valueText } from '@/lib/features/config/describe';
import type { Setting } from '@/lib/features/config/types';
import { bookedText, type Mark, PARTS, type Part, type Stop } from '@/lib/features/present/way';
import { moneyOf } from '@/lib/i18n';

export const PART_ICONS: Record<Part, LucideIcon> = {
  producer: Send,
  topic: Database,
  consumer: Inbox,
  effect: Landmark,
};

const OPEN = { ...OUTCOMES.undecided, text: 'text-muted' };

/** Colour means outcome, so what the file does not say has none. */
export const MARKS: Record<Mark, (typeof OUTCOMES)[OutcomeKind]> = {
  ...OUTCOMES,
  refused: { ...OUTCOMES.failed, Icon: Hand },
  unknown: { ...OPEN, Icon: CircleHelp },
  unseen: { ...OPEN, Icon: EyeOff, box: `${OPEN.box} border-dashed`, svg: { ...OPEN.svg, dash: '3 2' } },
};

export function outcomeOfMark(mark: Mark): OutcomeKind | undefined {
  return mark === 'refused' || mark === 'unknown' || mark === 'unseen' ? undefined : mark;
}

function Foot({ caption, children }: { caption: string; children: ReactNode }): ReactNode {
  return (
    <div className="mt-auto text-fact">
      <p className="mb-1 text-muted">{caption}</p>
      {children}
    </div>
  );
}

/** As in an editor: a line of the file has its number beside it, and a default has none. */
function Lines({ settings }: { settings: Setting[] }): ReactNode {
  const t = useTranslations();
  return (
    <Foot caption={t('present.way.lines')}>
      <ul className="-mx-1.5 grid grid-cols-[auto_1fr] gap-x-1.5 rounded-control bg-page px-1.5 py-1 font-mono">
        {settings.map((setting) => (
          <li
            key={setting.name}
            title={originText(t, setting)}
            className={clsx('col-span-2 grid grid-cols-subgrid py-px', !setting.line && 'text-muted')}
          >
            <span aria-hidden className="text-right text-muted">
              {setting.line ?? '–'}
            </span>
            <span className="wrap-anywhere">
              {setting.name}=<wbr />
              <b className="font-semibold">{valueText(t, setting)}</b>
              {setting.file && (
                <span aria-hidden className="block font-sans text-muted">
                  {setting.file}
                </span>
              )}
              <span className="sr-only">, {originText(t, setting)}</span>
            </span>
          </li>
        ))}
      </ul>
    </Foot>
  );
}

function Bookings({ stop }: { stop: Stop }): ReactNode {
  const t = useTranslations();
  return (
    <Foot caption={t('present.way.books', { money: moneyOf(t, 1) })}>
      <ul className="-mx-1.5 flex gap-1">
        {stop.marks.map((mark) => (
          <li
            key={mark}
            className={clsx(
              'flex-1 whitespace-nowrap rounded-control py-0.5 text-center font-semibold text-body',
              MARKS[mark].box,
            )}
          >
            {bookedText(t, mark)}
          </li>
        ))}
      </ul>
    </Foot>
  );
}

function StopCard({ stop }: { stop: Stop }): ReactNode {
  const { part, marks, word, text, settings } = stop;
  const t = useTranslations('present.way.part');
  const Icon = PART_ICONS[part];
  const [gravest] = marks;
  return (
    <section
      aria-label={t(part)}
      data-mark={gravest}
      className={clsx(
        'flex min-w-0 flex-1 basis-0 flex-col gap-1 rounded-card border px-3 pt-2.5 pb-1.5',
        gravest === 'unseen' ? 'border-strong border-dashed' : 'bg-card',
      )}
    >
      <div className="flex items-center gap-1">
        <h2 className="mr-auto flex items-center gap-1.5 font-medium text-muted">
          <Icon aria-hidden className="size-3.5" />
          {t(part)}
        </h2>
        {marks.map((mark) => {
          const { Icon: Sign, box } = MARKS[mark];
          return (
            <span key={mark} className={clsx('grid size-7 place-items-center rounded-control', box)}>
              <Sign aria-hidden strokeWidth={2.25} className="size-4" />
            </span>
          );
        })}
      </div>
      <p className={clsx('font-semibold text-title tracking-tight', MARKS[gravest].text)}>{word}</p>
      {text.split('\n').map((point) => (
        <p key={point} className="text-label text-muted">
          <Breakable>{point}</Breakable>
        </p>
      ))}
      {settings.length > 0 && <Lines settings={settings} />}
      {part === 'effect' && <Bookings stop={stop} />}
    </section>
  );
}

/** What can become of one transfer at each of its four stops, with the lines that decide it. */
export function Way({ stops }: { stops: Stop[] }): ReactNode {
  return (
    <div className="flex flex-1">
      {stops.map((stop, index) => (
        <Fragment key={stop.part}>
          {index > 0 && (
            <span aria-hidden className="relative z-10 w-2.5 shrink-0">
              <ChevronRight
                strokeWidth={2.5}
                className="absolute top-[15px] left-1/2 size-[18px] max-w-none -translate-x-1/2 rounded-full bg-ink p-[3px] text-card"
              />
            </span>
          )}
          <StopCard stop={stop} />
        </Fragment>
      ))}
    </div>
  );
}

/** Where on the way a slide is. */
export function WayMarker({ part }: { part: Part }): ReactNode {
  const t = useTranslations('present.way.part');
  return (
    <p className="flex items-center text-fact text-muted">
      {PARTS.map((each, index) => {
        const Icon = PART_ICONS[each];
        return (
          <Fragment key={each}>
            {index > 0 && <span aria-hidden className="h-px w-1.5 bg-strong" />}
            <span
              className={clsx(
                'flex h-5 items-center gap-1 rounded-full',
                each === part ? 'bg-ink px-2 font-semibold text-card' : 'border bg-card px-[3px]',
              )}
            >
              <Icon aria-hidden className="size-3" />
              {each === part && t(part)}
            </span>
          </Fragment>
        );
      })}
    </p>
  );
}
