import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Size } from '@/components/ui/use-size';
import { columnOfMessage, type LogTable } from '@/lib/core/view/log-columns';
import { CELL_GAP, leastPitch } from './log-cell';
import {
  cellHeightOf,
  type Density,
  GUTTER,
  type LogProps,
  PartitionRows,
  rowsHeight,
} from './partition-rows';

const WIDEST_PITCH = 56;
export const SCROLLBAR = 10;
const DENSITIES: Density[] = ['roomy', 'low'];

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
  const [scrollLeft, setScrollLeft] = useState(0);
  const density = DENSITIES.find((one) => rowsHeight(view, one) + SCROLLBAR <= size.height) ?? 'bare';
  const visibleWidth = size.width - (rowsHeight(view, density) > size.height ? SCROLLBAR : 0);
  const room = visibleWidth - GUTTER - CELL_GAP;
  // A whole number of cells fills the width, so that none is cut at either edge.
  const most = Math.max(1, Math.floor(room / leastPitch(view, cellHeightOf(density))));
  const inSight = Math.min(most, Math.max(Math.ceil(room / WIDEST_PITCH), view.settled ? count : 0));
  const pitch = room / inSight;
  const virtualizer = useVirtualizer({
    horizontal: true,
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => pitch,
    paddingStart: GUTTER,
    overscan: 3,
  });

  const firstInSight = useRef(0);
  useLayoutEffect(() => {
    virtualizer.measure();
    if (scroller.current) scroller.current.scrollLeft = Math.round(firstInSight.current) * pitch;
  }, [virtualizer, pitch]);

  const target = focus === null ? undefined : columnOfMessage(view, table, focus);
  const [targetRow, targetX] = [target?.row, target && (target.column + 0.5) * pitch];
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || targetRow === undefined || targetX === undefined) return;
    if (Math.abs(targetX - element.scrollLeft - room / 2) > room / 2 - pitch)
      element.scrollLeft = Math.round((targetX - room / 2) / pitch) * pitch;
    const row = element.querySelectorAll<HTMLElement>('[data-partition]')[targetRow];
    if (row)
      element.scrollTop = Math.min(row.offsetTop, row.offsetTop + row.offsetHeight - size.height + SCROLLBAR);
  }, [targetRow, targetX, pitch, room, size.height]);

  const width = visibleWidth + Math.max(0, count - inSight) * pitch;
  const following = focus === null && !view.settled;
  useLayoutEffect(() => {
    if (!following) atEnd.current = true;
    else if (atEnd.current && scroller.current) {
      scroller.current.scrollLeft = width;
      // The scroll event would come a frame after the new record.
      setScrollLeft(scroller.current.scrollLeft);
    }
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
      onScroll={({ currentTarget: box }) => {
        setScrollLeft(box.scrollLeft);
        firstInSight.current = box.scrollLeft / pitch;
        if (following) atEnd.current = box.scrollLeft + box.clientWidth >= box.scrollWidth - pitch;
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
            density={density}
            width={visibleWidth}
            scrollLeft={scrollLeft}
          />
        ))}
      </div>
    </section>
  );
}
