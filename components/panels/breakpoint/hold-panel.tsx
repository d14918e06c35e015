import { clsx } from 'clsx';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { SidePanel } from '@/components/panels/story/side-panel';
import type { Hold } from '@/components/state/run';
import { Button } from '@/components/ui/button';
import { Meter } from '@/components/ui/meter';
import { useTicks } from '@/components/ui/use-ticks';
import type { HoldChoice } from '@/lib/contract/socket';
import type { Facts } from '@/lib/explain/story/telling';

interface CountdownProps {
  hold: Hold;
  /** On the run's clock. */
  sentAt: number;
  /** Where the client reports it. Else the time alone decides. */
  hasTimedOut?: boolean;
  overdue: string;
}

export function Countdown({ hold, sentAt, hasTimedOut, overdue }: CountdownProps): ReactNode {
  const t = useTranslations('playback.hold');
  const [now, setNow] = useState(() => performance.now());
  useTicks(() => setNow(performance.now()));
  const waitedMs = hold.t - sentAt + now - hold.since;
  const leftMs = hasTimedOut ? 0 : Math.max(0, hold.timeoutMs - waitedMs);
  return (
    <div role="timer" className="text-label tabular-nums">
      <Meter share={leftMs / hold.timeoutMs} className="mb-1 h-1.5 rounded-full bg-marker-fill!" />
      <p className="min-h-8">
        {(hasTimedOut ?? leftMs === 0) ? overdue : t('left', { seconds: leftMs / 1000 })}
      </p>
    </div>
  );
}

interface HoldPanelProps {
  /** Of the request, and then of each partition in it. */
  facts: Facts[];
  choices: HoldChoice[];
  impossible?: HoldChoice;
  onDecide(choice: HoldChoice): void;
  /** How much time is left. */
  children: ReactNode;
}

/** What a breakpoint has stopped, as it is on the wire, and the fates to choose from. */
export function HoldPanel({ facts, choices, impossible, onDecide, children }: HoldPanelProps): ReactNode {
  const t = useTranslations();
  const first = useRef<HTMLButtonElement>(null);
  // The client's clock runs, so the keyboard should not have to find its way here, or back.
  useLayoutEffect(() => {
    const before = document.activeElement;
    const choices = first.current?.parentElement;
    first.current?.focus();
    return () => {
      if (choices?.contains(document.activeElement) && before instanceof HTMLElement) before.focus();
    };
  }, []);
  return (
    <SidePanel label={t('playback.hold.title')}>
      <div className="shrink-0 px-4 pt-3">
        <h2 className="mb-2 font-semibold text-heading">{t('playback.hold.title')}</h2>
        {children}
        <div className="my-2 grid grid-cols-2 gap-1.5">
          {choices.map((choice) => (
            <Button
              key={choice}
              ref={choice === 'pass' ? first : undefined}
              variant={choice === 'pass' ? 'primary' : 'secondary'}
              disabled={choice === impossible}
              onClick={() => onDecide(choice)}
              className={clsx('px-1!', choice === 'crash' && 'col-span-2')}
            >
              {t(`playback.hold.choice.${choice}`)}
            </Button>
          ))}
        </div>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-4">
        {facts.map((part) => (
          <dl key={part.partition ?? 'request'} className="border-t py-1.5 font-mono text-label">
            {Object.entries(part).map(([name, value]) => (
              <div key={name} className="flex justify-between py-px">
                <dt className="text-muted">{name}</dt>
                <dd className="font-medium">{value ?? t('story.none')}</dd>
              </div>
            ))}
          </dl>
        ))}
      </div>
      <p className="shrink-0 border-t bg-sunken px-4 py-2 text-label text-muted">
        {t('playback.hold.recorded')}
      </p>
    </SidePanel>
  );
}
