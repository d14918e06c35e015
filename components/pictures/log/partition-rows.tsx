import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { partitionName } from '@/components/pictures/marks/partition-name';
import type { Column, LogColumns } from '@/lib/core/view/log-columns';
import type { Isolation, PartitionLogView } from '@/lib/core/view/logs';
import type { Replica } from '@/lib/core/view/replicas';
import type { RunView } from '@/lib/core/view/run-view';
import { CELL_GAP, LOW_CELL, LogCell, messageOf, TALL_CELL } from './log-cell';
import { POINTER_ROW, PointerRow, usePointers } from './pointers';
import { ReplicaCell, replicaState } from './replica-strip';

export const GUTTER = 132;
const OFFSET_ROW = 17;
const STRIP_GAP = 3;

const RANGE_LINES = {
  open: 'border-strong border-dashed',
  committed: 'border-stored',
  aborted: 'border-aborted border-dotted',
};

/** How much height a log has: for tall cells, for low ones, or not even for followers that have nothing to tell. */
export type Density = 'roomy' | 'low' | 'bare';

export function cellHeightOf(density: Density): number {
  return density === 'roomy' ? TALL_CELL : LOW_CELL;
}

/** Which rows a partition has. Each shows only when the run has a use for it. */
function rowsOf(
  view: RunView,
  log: PartitionLogView,
  density: Density,
): { followers: Replica[]; strip: number; group: boolean } {
  const { troubled } = view.replicas;
  const { leader, replicas } = view.replicas.of(log);
  const showsReplicas = troubled
    ? log.topic === 'input'
    : view.logs.partitions.length === 1 && density !== 'bare';
  return {
    followers: showsReplicas ? replicas.filter(({ broker }) => broker !== leader) : [],
    strip: troubled ? 18 : 12,
    group: log.topic === 'input' && view.hasConsumer,
  };
}

/** Of all partitions together. */
export function rowsHeight(view: RunView, density: Density): number {
  return view.logs.partitions.reduce((sum, log) => {
    const { followers, strip, group } = rowsOf(view, log, density);
    const pointers = (group ? 2 : 1) * POINTER_ROW;
    return sum + OFFSET_ROW + cellHeightOf(density) + followers.length * (strip + STRIP_GAP) + pointers + 2;
  }, 0);
}

export interface LogProps {
  view: RunView;
  isolation: Isolation | null;
  focus: number | null;
  onSelect(message: number): void;
}

interface PartitionRowsProps extends LogProps {
  columns: LogColumns;
  /** The columns in sight. */
  visible: number[];
  pitch: number;
  density: Density;
  /** The picture's, and how far its records are scrolled. */
  width: number;
  scrollLeft: number;
}

export function PartitionRows(props: PartitionRowsProps): ReactNode {
  const { view, columns, visible, pitch, density, width, scrollLeft, isolation, focus, onSelect } = props;
  const t = useTranslations('log');
  const { log } = columns;
  const { followers, strip, group } = rowsOf(view, log, density);
  const cellHeight = cellHeightOf(density);
  const each = (draw: (column: Column) => ReactNode): ReactNode =>
    // Keyed by place, so that a log that rushes past keeps its elements.
    visible.map((index, place) => {
      const column = columns.at(index);
      const style = { left: index * pitch + CELL_GAP, width: pitch - CELL_GAP };
      return (
        column && (
          <div key={place} className="absolute inset-y-0" style={style}>
            {draw(column)}
          </div>
        )
      );
    });
  const isUnread = ({ gap, record }: Column): boolean =>
    isolation !== null && !gap && record.message > 0 && !log.isReadable(record, isolation);
  const xOf = (offset: number): number => columns.edgeOf(offset) * pitch + CELL_GAP / 2;
  const inSight = {
    xOf: (offset: number): number => GUTTER + xOf(offset) - scrollLeft,
    sight: { left: GUTTER, right: width },
  };
  const { high, lastStable, committed, position } = usePointers(view, log);
  const owner = view.group.members.spans.size > 1 && view.group.progressOf(log.partition)?.owner;
  return (
    <div data-partition={`${log.topic}-${log.partition}`} className="pb-0.5">
      <div className="relative">
        <Row height={OFFSET_ROW} head={view.logs.partitions.length === 1 && t('offset')}>
          {each((column) => (
            <Offset column={column} bold={messageOf(column) === focus} />
          ))}
        </Row>
        <Row height={cellHeight} head={<LeaderHead view={view} log={log} />}>
          {each((column) => (
            <button
              type="button"
              tabIndex={-1}
              className="block w-full"
              disabled={messageOf(column) === 0}
              onClick={() => onSelect(messageOf(column))}
            >
              <LogCell
                view={view}
                column={column}
                height={cellHeight}
                outlined={messageOf(column) === focus}
                unread={isUnread(column)}
              />
            </button>
          ))}
        </Row>
        {followers.map((replica) => (
          <Row
            key={replica.broker}
            height={strip}
            gap={STRIP_GAP}
            head={t('follower', {
              broker: replica.broker,
              state: t(`state.${replicaState(view, log, replica.broker)}`),
            })}
          >
            {each((column) => (
              <ReplicaCell view={view} log={log} replica={replica} column={column} named={strip > 12} />
            ))}
          </Row>
        ))}
        <span
          className="absolute top-0.5 bottom-0 w-[1.5px] bg-ink"
          style={{ left: GUTTER + xOf(log.high) - 1 }}
        />
        {log.lastStable < log.high && (
          <span
            className="absolute top-0.5 bottom-0 border-ink border-l-[1.5px] border-dashed"
            style={{ left: GUTTER + xOf(log.lastStable) - 1 }}
          />
        )}
      </div>
      <PointerRow behind={lastStable} ahead={high} {...inSight} />
      {group && (
        <PointerRow
          head={owner ? t('groupMember', { member: owner.member }) : t('group')}
          behind={committed}
          ahead={position}
          {...inSight}
        />
      )}
    </div>
  );
}

interface RowProps {
  height: number;
  gap?: number;
  head?: ReactNode;
  children: ReactNode;
}

function Row({ height, gap = 0, head, children }: RowProps): ReactNode {
  return (
    <div className="flex" style={{ height: height + gap }}>
      <div
        className="sticky left-0 z-10 flex shrink-0 flex-col justify-center whitespace-nowrap bg-card text-fact text-muted leading-3"
        style={{ width: GUTTER, paddingTop: gap }}
      >
        {head}
      </div>
      <div data-records className="relative flex-1" style={{ marginTop: gap }}>
        {children}
      </div>
    </div>
  );
}

/** An offset, underlined with the range of its transaction. */
function Offset({ column, bold }: { column: Column; bold: boolean }): ReactNode {
  const transaction = column.gap ? undefined : column.record.transaction;
  const continues = transaction && column.record?.event.type !== 'marker';
  return (
    <span
      className={clsx(
        'relative block text-center font-mono text-fact leading-[13px]',
        bold ? 'font-bold text-ink' : 'text-muted',
      )}
    >
      {column.gap ? column.record ? <s>{column.record.offset}</s> : '–' : column.record.offset}
      {transaction && (
        <span
          data-range={transaction.state}
          className={clsx(
            'absolute top-[13px] left-0 border-t-2',
            continues ? '-right-1' : 'right-0',
            RANGE_LINES[transaction.state],
          )}
        />
      )}
    </span>
  );
}

function LeaderHead({ view, log }: { view: RunView; log: PartitionLogView }): ReactNode {
  const t = useTranslations('log');
  const { leader } = view.replicas.of(log);
  const broker = leader === null ? t('noLeader') : t('broker', { broker: leader });
  const state = leader === null ? '' : t(`state.${replicaState(view, log, leader)}`);
  const name = partitionName(view, useTranslations(), log);
  const alone = view.logs.partitions.length === 1;
  return (
    <>
      <span
        title={name}
        className="overflow-x-clip text-ellipsis font-semibold text-ink text-label leading-[14px]"
      >
        {alone ? broker : name}
      </span>
      {alone ? state : [broker, state].filter(Boolean).join(' · ')}
    </>
  );
}
