import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import { SidePanel } from '@/components/panels/story/side-panel';
import { nameOf } from '@/components/pictures/marks/picture';
import type { Hold } from '@/components/state/run';
import { Button } from '@/components/ui/button';
import { Meter } from '@/components/ui/meter';
import { useTicks } from '@/components/ui/use-ticks';
import type { HoldChoice } from '@/lib/contract/socket';
import type { Trace } from '@/lib/core/view/requests';
import { batchFacts, type Facts } from '@/lib/explain/story/telling';

const CHOICES: HoldChoice[] = ['pass', 'lose-request', 'lose-ack', 'late'];

function Countdown({ hold, trace }: { hold: Hold; trace: Trace }): ReactNode {
  const t = useTranslations('playback.hold');
  const [now, setNow] = useState(() => performance.now());
  useTicks(() => setNow(performance.now()));
  if (trace.sent.acks === 0) return <p className="text-label">{t('unasked')}</p>;
  const waitedMs = hold.t - trace.sent.t + now - hold.since;
  const leftMs = trace.timedOut ? 0 : Math.max(0, hold.timeoutMs - waitedMs);
  return (
    <div role="timer" className="text-label tabular-nums">
      <Meter share={leftMs / hold.timeoutMs} className="mb-1 h-1.5 rounded-full bg-marker-fill!" />
      <p className="min-h-8">{trace.timedOut ? t('overdue') : t('left', { seconds: leftMs / 1000 })}</p>
    </div>
  );
}

function decoded({ sent }: Trace): Facts[] {
  const request = { api: sent.api === 'produce' ? 'Produce' : 'EndTxn', broker: sent.broker };
  if (sent.api === 'end-txn')
    return [{ ...request, committed: String(sent.commit), records: nameOf(sent.messages) }];
  return [
    { ...request, acks: sent.acks },
    ...sent.batches.map((batch) => ({
      partition: batch.partition,
      records: nameOf(batch.messages),
      ...batchFacts(batch),
      transactional: String(batch.transactional),
      attempt: batch.attempt,
    })),
  ];
}

interface HeldRequestProps {
  hold: Hold;
  trace: Trace;
  onDecide(choice: HoldChoice): void;
}

/** A request that a breakpoint has stopped, as it is on the wire, and the fates to choose from. */
export function HeldRequest({ hold, trace, onDecide }: HeldRequestProps): ReactNode {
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
        <Countdown hold={hold} trace={trace} />
        <div className="my-2 grid grid-cols-2 gap-1.5">
          {CHOICES.map((choice) => (
            <Button
              key={choice}
              ref={choice === 'pass' ? first : undefined}
              variant={choice === 'pass' ? 'primary' : 'secondary'}
              disabled={choice === 'lose-ack' && trace.sent.acks === 0}
              onClick={() => onDecide(choice)}
              className="px-1!"
            >
              {t(`playback.hold.choice.${choice}`)}
            </Button>
          ))}
        </div>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-4">
        {decoded(trace).map((facts) => (
          <dl key={facts.partition ?? 'request'} className="border-t py-1.5 font-mono text-label">
            {Object.entries(facts).map(([name, value]) => (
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
