import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Column, LogColumns } from '@/lib/core/view/log-columns';
import type { Isolation, PartitionLogView } from '@/lib/core/view/logs';
import type { Replica } from '@/lib/core/view/replicas';
import type { RunView } from '@/lib/core/view/run-view';
import { CELL_GAP, LogCell, messageOf } from './log-cell';
import { EndLabel, PointerPair, usePointers } from './pointers';
import { ReplicaCell, replicaState } from './replica-strip';

export const GUTTER = 132;
const OFFSET_ROW = 17;
const POINTER_ROW = 16;
const STRIP_GAP = 3;

const RANGE_LINES = {
  open: 'border-strong border-dashed',
  committed: 'border-stored',
  aborted: 'border-aborted border-dotted',
};

/** Which rows a partition has. Each shows only when the run has a use for it. */
export function rowsOf(
  view: RunView,
  log: PartitionLogView,
): { followers: Replica[]; strip: number; watermarks: boolean; group: boolean; extraHeight: number } {
  const { troubled } = view.replicas;
  const { leader, replicas } = view.replicas.of(log);
  const showsReplicas = troubled ? log.topic === 'input' : view.logs.partitions.length === 1;
  const followers = showsReplicas ? replicas.filter(({ broker }) => broker !== leader) : [];
  const strip = troubled ? 18 : 12;
  const watermarks =
    view.logs.partitions.length === 1 && !view.settled && (troubled || view.logs.hasTransactions);
  const group =
    log.topic === 'input' && view.scenario.consumer !== undefined && view.scenario.topic.partitions === 1;
  const extraHeight =
    OFFSET_ROW +
    followers.length * (strip + STRIP_GAP) +
    (Number(watermarks) + Number(group)) * POINTER_ROW +
    4;
  return { followers, strip, watermarks, group, extraHeight };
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
  cellHeight: number;
}

export function PartitionRows(props: PartitionRowsProps): ReactNode {
  const { view, columns, visible, pitch, cellHeight, isolation, focus, onSelect } = props;
  const t = useTranslations('log');
  const { log } = columns;
  const { followers, strip, watermarks, group } = rowsOf(view, log);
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
  const xOf = (offset: number): number => columns.columnOf(offset) * pitch + CELL_GAP / 2;
  const { high, lastStable, committed, position } = usePointers(view, log);
  return (
    <div data-partition={`${log.topic}-${log.partition}`} className="pb-1">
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
          {!watermarks && (
            <EndLabel view={view} log={log} left={columns.count * pitch + 9} withGroup={!group} />
          )}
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
      {watermarks && (
        <Row height={POINTER_ROW}>
          <PointerPair behind={lastStable} ahead={high} xOf={xOf} />
        </Row>
      )}
      {group && (
        <Row height={POINTER_ROW} head={t('group')}>
          <PointerPair behind={committed} ahead={position} xOf={xOf} />
        </Row>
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
      <div className="relative flex-1" style={{ marginTop: gap }}>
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
  const alone = view.logs.partitions.length === 1;
  return (
    <>
      <span className="font-semibold text-ink text-label leading-[14px]">
        {alone ? broker : t(`partition.${log.topic}`, { partition: log.partition })}
      </span>
      {alone ? state : [broker, state].filter(Boolean).join(' · ')}
    </>
  );
}
