import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { nameOf } from '@/components/pictures/marks/picture';
import type { Hold } from '@/components/state/run';
import type { HoldChoice } from '@/lib/contract/socket';
import type { Trace } from '@/lib/core/view/requests';
import { batchFacts, type Facts } from '@/lib/explain/story/telling';
import { Countdown, HoldPanel } from './hold-panel';

const CHOICES: HoldChoice[] = ['pass', 'lose-request', 'lose-ack', 'late'];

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

/** A request of the producer's that a breakpoint has stopped. */
export function HeldRequest({ hold, trace, onDecide }: HeldRequestProps): ReactNode {
  const t = useTranslations('playback.hold');
  const { sent, timedOut } = trace;
  return (
    <HoldPanel
      facts={decoded(trace)}
      choices={CHOICES}
      impossible={sent.acks === 0 ? 'lose-ack' : undefined}
      onDecide={onDecide}
    >
      {sent.acks === 0 ? (
        <p className="text-label">{t('unasked')}</p>
      ) : (
        <Countdown hold={hold} sentAt={sent.t} hasTimedOut={Boolean(timedOut)} overdue={t('overdue')} />
      )}
    </HoldPanel>
  );
}
