import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { PartitionLogView } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';

type PointerName = 'high' | 'highStacked' | 'lastStable' | 'position' | 'committed';

interface Pointer {
  name: PointerName;
  offset: number;
  text: string;
}

/** A log's named places. One that is not known yet is undefined. */
export function usePointers(view: RunView, log: PartitionLogView): Record<PointerName, Pointer | undefined> {
  const t = useTranslations('log');
  const at = (name: PointerName, offset = -1): Pointer | undefined =>
    offset < 0 ? undefined : { name, offset, text: t(name, { offset: String(offset) }) };
  return {
    high: at('high', log.high),
    highStacked: at('highStacked', log.high),
    lastStable: view.logs.hasTransactions ? at('lastStable', log.lastStable) : undefined,
    committed: at('committed', view.consumer.committed.get(log.partition)),
    position: at('position', view.consumer.positions.get(log.partition)),
  };
}

interface PointerPairProps {
  behind?: Pointer;
  ahead?: Pointer;
  xOf(offset: number): number;
}

/** Two places in a log, of which `behind` is never ahead. Their labels face away from each other. */
export function PointerPair({ behind, ahead, xOf }: PointerPairProps): ReactNode {
  const behindEnd = behind ? Math.max(xOf(behind.offset) - 5, textWidth(behind.text, 11)) : 0;
  const tick = ({ offset }: Pointer): ReactNode => (
    <span className="absolute top-0 h-3.5 w-[1.5px] bg-ink" style={{ left: xOf(offset) - 1 }} />
  );
  const label = ({ name, text }: Pointer, left: number, look?: string): ReactNode => (
    <span data-pointer={name} className={clsx('absolute top-0 whitespace-nowrap', look)} style={{ left }}>
      {text}
    </span>
  );
  return (
    <div className="relative h-4 text-fact text-muted">
      {behind && tick(behind)}
      {ahead && tick(ahead)}
      {behind && label(behind, behindEnd, '-translate-x-full bg-card')}
      {ahead && label(ahead, Math.max(xOf(ahead.offset) + 5, behindEnd + 10))}
    </div>
  );
}

/** The room to keep free behind the longest log. */
export function endLabelWidth({ logs, replicas, scenario, timeline }: RunView): number {
  const digits = textWidth(String(timeline.newestMessage), 11);
  const watermarks = (logs.hasTransactions || replicas.troubled ? 118 : 78) + digits;
  return watermarks + (scenario.consumer && scenario.topic.partitions > 1 ? 74 + digits : 0);
}

interface EndLabelProps {
  view: RunView;
  log: PartitionLogView;
  left: number;
  withGroup: boolean;
}

/** The same places in words behind the log's end, where they get no row of their own. */
export function EndLabel({ view, log, left, withGroup }: EndLabelProps): ReactNode {
  const t = useTranslations('log');
  const { high, highStacked, lastStable, committed, position } = usePointers(view, log);
  const lines = (...pointers: (Pointer | undefined)[]): string =>
    pointers.flatMap((one) => one?.text ?? []).join('\n');
  return (
    <span
      className="absolute inset-y-0 flex items-center gap-3 whitespace-pre text-fact text-muted leading-3"
      style={{ left }}
    >
      <span>{view.logs.hasTransactions ? lines(high, lastStable) : lines(highStacked)}</span>
      {withGroup && log.topic === 'input' && <span title={t('group')}>{lines(committed, position)}</span>}
    </span>
  );
}
