import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import type { Size } from '@/components/ui/use-size';
import { columnOfMessage, type LogTable } from '@/lib/core/view/log-columns';
import { LOW_CELL, leastPitch, TALL_CELL } from './log-cell';
import { GUTTER, type LogProps, PartitionRows, rowsOf } from './partition-rows';
import { endLabelWidth } from './pointers';

const WIDEST_PITCH = 56;
const SCROLLBAR = 10;

interface LogScrollerProps extends LogProps {
  table: LogTable;
  size: Size;
}

/** All partitions on one scroll bar. Only the columns in sight are drawn. */
export function LogScroller({ table, size, ...shared }: LogScrollerProps): ReactNode {
  const { view, focus, onSelect } = shared;
  const t = useTranslations('log');
  const scroller = useRef<HTMLElement>(null);
  const atEnd = useRef(true);
  const count = Math.max(...table.partitions.map((columns) => columns.count));
  const tallHeight = table.partitions.reduce(
    (sum, { log }) => sum + rowsOf(view, log).extraHeight + TALL_CELL,
    0,
  );
  const cellHeight = tallHeight + SCROLLBAR <= size.height ? TALL_CELL : LOW_CELL;
  const tail = endLabelWidth(view);
  const fitting = view.settled ? Math.floor((size.width - GUTTER - tail - SCROLLBAR) / count) : WIDEST_PITCH;
  const pitch = Math.max(leastPitch(view, cellHeight), Math.min(WIDEST_PITCH, fitting));
  const virtualizer = useVirtualizer({
    horizontal: true,
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => pitch,
    paddingStart: GUTTER,
    overscan: 3,
  });

  useLayoutEffect(() => virtualizer.measure(), [virtualizer, pitch]);

  const target = focus === null ? undefined : columnOfMessage(view, table, focus);
  const [targetRow, targetX] = [target?.row, target && (target.column + 0.5) * pitch];
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || targetRow === undefined || targetX === undefined) return;
    const inSight = size.width - GUTTER;
    if (Math.abs(targetX - element.scrollLeft - inSight / 2) > inSight / 2 - WIDEST_PITCH)
      element.scrollLeft = Math.round((targetX - inSight / 2) / pitch) * pitch;
    const row = element.querySelectorAll<HTMLElement>('[data-partition]')[targetRow];
    if (row)
      element.scrollTop = Math.min(row.offsetTop, row.offsetTop + row.offsetHeight - size.height + SCROLLBAR);
  }, [targetRow, targetX, pitch, size.width, size.height]);

  // It scrolls by a whole number of cells, so that its end shows no half cell at the left.
  const overhang = GUTTER + count * pitch + tail - size.width;
  const width = overhang > 0 ? size.width + Math.ceil(overhang / pitch) * pitch : size.width + overhang;
  const following = focus === null && !view.settled;
  useLayoutEffect(() => {
    if (!following) atEnd.current = true;
    else if (atEnd.current && scroller.current) scroller.current.scrollLeft = width;
  }, [following, width]);

  const step = (event: KeyboardEvent): void => {
    const newest = view.timeline.newestMessage;
    const targets: Record<string, number> = {
      ArrowLeft: (focus ?? newest + 1) - 1,
      ArrowRight: (focus ?? 0) + 1,
      Home: 1,
      End: newest,
    };
    const message = targets[event.key];
    if (message === undefined || newest === 0) return;
    event.preventDefault();
    event.stopPropagation();
    onSelect(Math.max(1, Math.min(newest, message)));
  };
  const visible = virtualizer.getVirtualItems().map(({ index }) => index);
  return (
    <section
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: one tab stop stands for all the cells.
      tabIndex={0}
      aria-label={t('keys')}
      className="absolute inset-0 isolate overflow-auto"
      onKeyDown={step}
      onScroll={({ currentTarget: { scrollLeft, clientWidth, scrollWidth } }) => {
        if (following) atEnd.current = scrollLeft + clientWidth >= scrollWidth - pitch;
      }}
    >
      <div style={{ width }}>
        {table.partitions.map((columns) => (
          <PartitionRows
            key={`${columns.log.topic}-${columns.log.partition}`}
            {...shared}
            columns={columns}
            visible={visible}
            pitch={pitch}
            cellHeight={cellHeight}
          />
        ))}
      </div>
    </section>
  );
}
