import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { nameOf } from '@/components/pictures/marks/picture';
import type { Hold } from '@/components/state/run';
import type { HoldChoice } from '@/lib/contract/socket';
import type { EventOf } from '@/lib/core/events/types';
import { Countdown, HoldPanel } from './hold-panel';

const CHOICES: HoldChoice[] = ['pass', 'lose-request', 'lose-ack', 'late', 'crash'];
const APIS = { 'offset-commit': 'OffsetCommit', 'txn-offset-commit': 'TxnOffsetCommit', 'end-txn': 'EndTxn' };

interface HeldCommitProps {
  hold: Hold;
  sent: EventOf<'commit-sent'>;
  member: number | undefined;
  onDecide(choice: HoldChoice): void;
}

/** A commit of the consumer's that a breakpoint has stopped. Meanwhile the group's picture shows what a crash would cost. */
export function HeldCommit({ hold, sent, member, onDecide }: HeldCommitProps): ReactNode {
  const t = useTranslations('playback.hold');
  const generation = sent.generation < 0 ? undefined : sent.generation;
  return (
    <HoldPanel
      facts={[{ api: APIS[sent.api], member, generation, records: nameOf(sent.messages) }, ...sent.offsets]}
      choices={CHOICES}
      onDecide={onDecide}
    >
      <Countdown hold={hold} sentAt={sent.t} overdue={t('commitOverdue')} />
    </HoldPanel>
  );
}
