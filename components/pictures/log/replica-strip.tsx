import { clsx } from 'clsx';
import { Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Column } from '@/lib/core/view/log-columns';
import type { PartitionLogView } from '@/lib/core/view/logs';
import type { Replica } from '@/lib/core/view/replicas';
import type { RunView } from '@/lib/core/view/run-view';
import { CELL_LOOKS, cellName, cellOutcome } from './log-cell';

type ReplicaState = 'leader' | 'inSync' | 'stalled' | 'behind' | 'killed' | 'stopped';

export function replicaState({ replicas }: RunView, log: PartitionLogView, broker: number): ReplicaState {
  const state = replicas.stateOf(broker);
  const { leader, isr } = replicas.of(log);
  if (state !== 'running') return state;
  if (broker === leader) return 'leader';
  if (!isr.includes(broker)) return 'behind';
  return replicas.getsNoData(broker, leader) ? 'stalled' : 'inSync';
}

interface ReplicaCellProps {
  view: RunView;
  log: PartitionLogView;
  replica: Replica;
  column: Column;
  /** Tall enough for the message's name. */
  named: boolean;
}

/** A follower's copy of one record. Of a real broker's log, only this is known: in sync, it has all below the high watermark. */
export function ReplicaCell({ view, log, replica, column, named }: ReplicaCellProps): ReactNode {
  const t = useTranslations('log');
  const { record } = column;
  if (!record) return null;
  const base = 'flex size-full items-center justify-center gap-0.5 rounded-[4px] font-mono text-fact';
  if (replica.cutOff.has(record)) {
    return (
      <span data-replica="cut-off" title={t('cutOff')} className={clsx(base, OUTCOMES.lost.box)}>
        <Scissors aria-hidden className="size-3" />
        <s>{cellName(column)}</s>
      </span>
    );
  }
  const inSync = view.replicas.of(log).isr.includes(replica.broker);
  if (replica.end === null && (record.cut || !inSync || record.offset >= log.high)) {
    return (
      <span data-replica="unknown" title={t('unknown')} className={clsx(base, 'text-muted')}>
        {named && '?'}
      </span>
    );
  }
  if (replica.end !== null && !replica.holds(record)) return null;
  const outcome = record.cut ? 'stored' : cellOutcome(view, column);
  const { Icon, box } = CELL_LOOKS[outcome];
  return (
    <span data-replica="holds" className={clsx(base, box)}>
      {outcome !== 'stored' && !(named && outcome === 'marker') && (
        <Icon aria-hidden className="size-2.5 shrink-0" strokeWidth={2.5} />
      )}
      {named && cellName(column)}
    </span>
  );
}
