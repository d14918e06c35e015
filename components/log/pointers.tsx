import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { textWidth } from '@/components/marks/text-width';
import type { PartitionLogView } from '@/lib/view/logs';
import type { RunView } from '@/lib/view/run-view';

export type PointerName = 'high' | 'lastStable' | 'position' | 'committed';

export interface Pointer {
  name: PointerName;
  x: number;
  text: string;
}

/** Two places in a log, of which `behind` is never ahead. Their labels face away from each other. */
export function PointerPair({ behind, ahead }: { behind?: Pointer; ahead?: Pointer }): ReactNode {
  const behindEnd = behind ? Math.max(behind.x - 5, textWidth(behind.text, 11)) : 0;
  const label = 'absolute top-0 whitespace-nowrap';
  return (
    <div className="relative h-4 text-fact text-muted">
      {[behind, ahead].map(
        (pointer) =>
          pointer && (
            <span
              key={pointer.name}
              className="absolute top-0 h-3.5 w-[1.5px] bg-ink"
              style={{ left: pointer.x - 1 }}
            />
          ),
      )}
      {behind && (
        <span
          data-pointer={behind.name}
          className={`${label} -translate-x-full bg-card`}
          style={{ left: behindEnd }}
        >
          {behind.text}
        </span>
      )}
      {ahead && (
        <span
          data-pointer={ahead.name}
          className={label}
          style={{ left: Math.max(ahead.x + 5, behindEnd + 10) }}
        >
          {ahead.text}
        </span>
      )}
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
  const say = (name: PointerName | 'highStacked', offset = -1): string[] =>
    offset < 0 ? [] : [t(name, { offset: String(offset) })];
  const watermarks = view.logs.hasTransactions
    ? [...say('high', log.high), ...say('lastStable', log.lastStable)]
    : say('highStacked', log.high);
  const { committed, positions } = view.consumer;
  const group = [
    ...say('committed', committed.get(log.partition)),
    ...say('position', positions.get(log.partition)),
  ];
  return (
    <span
      className="absolute inset-y-0 flex items-center gap-3 whitespace-pre text-fact text-muted leading-3"
      style={{ left }}
    >
      <span>{watermarks.join('\n')}</span>
      {withGroup && log.topic === 'input' && <span title={t('group')}>{group.join('\n')}</span>}
    </span>
  );
}
