import { ArrowRightToLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { focusOf, type PictureProps } from '@/components/pictures/marks/picture';
import { Button } from '@/components/ui/button';
import { CardHeading } from '@/components/ui/card';
import { type OutcomeKind, OutcomeLegend } from '@/components/ui/outcome';
import { Segmented } from '@/components/ui/segmented';
import { useSize } from '@/components/ui/use-size';
import { logTable } from '@/lib/core/view/log-columns';
import type { Isolation } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { LogNotes } from './log-notes';
import { LogScroller, SCROLLBAR } from './log-scroller';
import { rowsHeight } from './partition-rows';

const ISOLATIONS: Isolation[] = ['read_committed', 'read_uncommitted'];
const COUNTED = ['duplicated', 'lost', 'deduplicated', 'failed', 'writtenDespiteError', 'reordered'] as const;
/** A log of up to this many records is taken in at a glance. */
const SHORT_LOG = 15;
/** It asks for the height to show all its rows, but many partitions scroll. */
const MOST_ASKED_HEIGHT = 260;

export function PartitionLog({ view, selected, onSelect }: PictureProps): ReactNode {
  return (
    <div data-picture="log" className="@container flex size-full flex-col gap-1">
      {view ? <XRay view={view} selected={selected} onSelect={onSelect} /> : <EmptyLog />}
    </div>
  );
}

function XRay({ view, selected, onSelect }: PictureProps & { view: RunView }): ReactNode {
  const t = useTranslations('log');
  const [ref, size] = useSize();
  const [chosen, choose] = useState<Isolation>();
  const isolation = view.logs.hasTransactions
    ? (chosen ?? view.scenario.consumer?.['isolation.level'] ?? 'read_committed')
    : null;
  const table = logTable(view);
  const focus = focusOf(view, selected);
  const shown = { view, isolation, focus, onSelect };
  const next = view.anomalyAfter(focus ?? 0);
  const counters = view.judge.counters();
  const legend: OutcomeKind[] = [
    'stored',
    ...COUNTED.filter(
      (outcome) => counters[outcome] > 0 || (outcome === 'duplicated' && counters.output?.duplicated),
    ),
  ];
  const long = table.partitions.some(({ count }) => count > SHORT_LOG);
  return (
    <>
      <CardHeading
        title={t('title')}
        note={
          isolation
            ? t('gets', readable(view, isolation))
            : t(view.settled ? 'atTheEnd' : view.isCutOff ? 'unfinished' : 'soFar')
        }
      >
        {isolation ? (
          <Segmented
            label={t('reader')}
            value={isolation}
            options={ISOLATIONS}
            labelOf={(value) => <code className="text-fact">{value}</code>}
            onChange={choose}
          />
        ) : (
          <div className={legend.length > 3 ? '@max-4xl:hidden' : '@max-xl:hidden'}>
            <OutcomeLegend outcomes={legend} />
          </div>
        )}
        {next !== undefined && long && (
          <Button size="small" icon={ArrowRightToLine} className="-my-0.5" onClick={() => onSelect(next)}>
            <span className="@max-2xl:sr-only">{t('nextAnomaly')}</span>
          </Button>
        )}
      </CardHeading>
      <div
        ref={ref}
        className="relative flex-1"
        style={{ minHeight: Math.min(MOST_ASKED_HEIGHT, rowsHeight(view, 'bare') + SCROLLBAR) }}
      >
        {size.width > 0 && <LogScroller {...shown} table={table} size={size} />}
      </div>
      <LogNotes view={view} unplaced={table.unplaced} />
    </>
  );
}

function readable({ logs }: RunView, isolation: Isolation): { count: number; total: number } {
  const counts = { count: 0, total: 0 };
  for (const log of logs.partitions) {
    for (const record of log.records) {
      if (record.event.type === 'batch') counts.total++;
      if (log.isReadable(record, isolation)) counts.count++;
    }
  }
  return counts;
}

function EmptyLog(): ReactNode {
  const t = useTranslations('log');
  return (
    <>
      <CardHeading title={t('title')} />
      <div className="flex min-h-0 flex-1 flex-col justify-center gap-2 overflow-hidden">
        <div aria-hidden className="flex gap-1">
          {range(0, 9).map((offset) => (
            <div key={offset} className="w-13 text-center font-mono text-fact text-muted">
              {offset}
              <div className="h-10 rounded-cell bg-sunken" />
            </div>
          ))}
        </div>
        <p className="text-label text-muted">{t('empty')}</p>
      </div>
    </>
  );
}
