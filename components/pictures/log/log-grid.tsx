import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { type Size, useSize } from '@/components/ui/use-size';
import { type LogColumns, logTable } from '@/lib/core/view/log-columns';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { LOW_CELL, LogCell, leastPitch, TALL_CELL } from './log-cell';

const OFFSET_HEIGHT = 15;
const USUAL_PITCH = 48;

/** A run's log as wrapped lines of cells, for a narrow column. */
export function LogGrid({ view }: { view: RunView | null }): ReactNode {
  const [ref, size] = useSize();
  return (
    <div ref={ref} data-picture="grid" className="relative size-full min-h-0">
      {view && size.width > 0 ? (
        <Lines view={view} size={size} />
      ) : (
        <div aria-hidden className="absolute inset-0 grid grid-cols-6 content-start gap-x-1 overflow-hidden">
          {range(0, 9).map((offset) => (
            <div
              key={offset}
              className="rounded-cell bg-sunken"
              style={{ marginTop: OFFSET_HEIGHT, height: TALL_CELL }}
            />
          ))}
        </div>
      )}
    </div>
  );
}

/** Each partition begins a new line. */
function wrap(partitions: LogColumns[], perLine: number): { columns: LogColumns; first: number }[] {
  return partitions.flatMap((columns) =>
    range(0, Math.ceil(columns.count / perLine) - 1).map((line) => ({ columns, first: line * perLine })),
  );
}

function Lines({ view, size }: { view: RunView; size: Size }): ReactNode {
  const t = useTranslations('log');
  const scroller = useRef<HTMLDivElement>(null);
  const { partitions } = logTable(view);
  const named = partitions.length > 1;
  // The last cell of a line keeps its gap, for the badge on its corner.
  const room = size.width - (named ? 28 : 0);
  const perLineAt = (height: number): number =>
    Math.max(1, Math.floor(room / Math.max(USUAL_PITCH, leastPitch(view, height))));
  const roomy = wrap(partitions, perLineAt(TALL_CELL)).length * (TALL_CELL + OFFSET_HEIGHT) <= size.height;
  const height = roomy ? TALL_CELL : LOW_CELL;
  const perLine = perLineAt(height);
  const lines = wrap(partitions, perLine);
  const lineHeight = height + OFFSET_HEIGHT;
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => lineHeight,
  });
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, lineHeight]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a page has several, so it is no landmark, and it holds no form.
    <div
      role="group"
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
      tabIndex={0}
      aria-label={t('title')}
      className="absolute inset-0 overflow-y-auto overflow-x-hidden"
    >
      <div className="relative" style={{ height: lines.length * lineHeight }}>
        {virtualizer.getVirtualItems().map(({ index }) => {
          const { columns, first = 0 } = lines[index] ?? {};
          if (!columns) return null;
          const { topic, partition } = columns.log;
          return (
            <div
              key={index}
              className="absolute right-1 left-0 flex items-end gap-1 font-mono text-fact text-muted"
              style={{ top: index * lineHeight }}
            >
              {named && (
                <span className="w-6 shrink-0 pb-1" title={t(`partition.${topic}`, { partition })}>
                  {first === 0 && t(`shortPartition.${topic}`, { partition })}
                </span>
              )}
              {range(first, first + perLine - 1).map((position) => {
                const column = columns.at(position);
                return (
                  <div key={position} className="min-w-0 flex-1 text-center">
                    {column && (column.gap ? '–' : column.record.offset)}
                    {column && <LogCell view={view} column={column} height={height} />}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
