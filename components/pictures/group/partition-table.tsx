import { clsx } from 'clsx';
import { Power, Snowflake } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { PointerRow, usePointers } from '@/components/pictures/log/pointers';
import { partitionName } from '@/components/pictures/marks/partition-name';
import type { Progress } from '@/lib/core/view/group/progress';
import type { RunView } from '@/lib/core/view/run-view';
import { edgeOf, RecordCells, windowOf } from './record-cells';
import { gutterOf, isNarrow, ROW, TABLE_HEAD } from './sizes';
import { StakeText } from './stake-text';

const WIDTHS = { committed: 76, position: 64, stake: 122, briefStake: 34, narrowHead: 62, scrollbar: 10 };

/** In less, a stake is a symbol and a number. */
const LEAST_FOR_WORDS = 400;

interface TableProps {
  view: RunView;
  focus: number | null;
  width: number;
  rowHeight: number;
  onSelect(message: number): void;
}

interface Columns {
  head: number;
  records: number;
  /** Whether the two offsets have columns of their own. */
  numbers: boolean;
  isBrief: boolean;
}

/** Each partition as it stands now: its owner, its records, and what that owner's death would cost. */
export function PartitionTable({ width, ...row }: TableProps): ReactNode {
  const t = useTranslations('group.table');
  const head = isNarrow(width) ? WIDTHS.narrowHead : gutterOf(width) - 4;
  // Where a service has got to, and so what its death would cost, does not show on the wire.
  const hasStakes = !row.view.group.observed;
  const numbers = hasStakes && row.rowHeight < ROW.roomy && !isNarrow(width);
  const isBrief = width < LEAST_FOR_WORDS;
  const others =
    head +
    (hasStakes ? (isBrief ? WIDTHS.briefStake : WIDTHS.stake) : 0) +
    WIDTHS.scrollbar +
    (numbers ? WIDTHS.committed + WIDTHS.position : 0);
  const columns = { head, numbers, isBrief, records: width - others };
  const scroller = useRef<HTMLDivElement>(null);
  const focused = row.view.logs.recordsOf('input', row.focus ?? 0)[0]?.event.partition;
  useLayoutEffect(() => {
    if (focused !== undefined) scroller.current?.scrollTo({ top: (focused - 1) * row.rowHeight });
  }, [focused, row.rowHeight]);
  const key = (look: string): ReactNode => (
    <span className={clsx('mr-1 inline-block h-2.5 border-ink border-l-2', look)} />
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a page has several, so it is no landmark, and it holds no form.
    <div
      role="group"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard.
      tabIndex={0}
      aria-label={t('label')}
      ref={scroller}
      className="min-h-0 overflow-y-auto overflow-x-hidden border-t"
    >
      <table className="w-full table-fixed whitespace-nowrap text-left text-fact">
        <thead className="sticky top-0 z-10 bg-card text-muted **:font-normal">
          <tr style={{ height: TABLE_HEAD }}>
            <th style={{ width: head }}>{t('partition')}</th>
            <th className="pl-1" style={{ width: columns.records }}>
              <span className={isBrief ? 'sr-only' : undefined}>{t('records')}</span>
            </th>
            {numbers && (
              <>
                <th className="text-right" style={{ width: WIDTHS.committed }}>
                  {key('border-solid')}
                  {t('committed')}
                </th>
                <th className="text-right" style={{ width: WIDTHS.position }}>
                  {key('border-dotted')}
                  {t('position')}
                </th>
              </>
            )}
            {hasStakes && (
              <th className="pr-0.5 text-right" title={t('stakeWhy')}>
                <span className="float-right">{t('stake')}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {row.view.group.partitions.map((progress) => (
            <PartitionRow key={progress.log.partition} progress={progress} columns={columns} {...row} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

type RowProps = Omit<TableProps, 'width'> & { progress: Progress; columns: Columns };

function PartitionRow({ view, progress, columns, rowHeight, focus, onSelect }: RowProps): ReactNode {
  const t = useTranslations();
  const isRoomy = rowHeight >= ROW.roomy;
  const shown = windowOf(view, progress, focus, columns.records);
  const { committed, position } = usePointers(view, progress.log);
  const isWorded = isRoomy && columns.head > WIDTHS.narrowHead;
  const { partition } = progress.log;
  return (
    <tr data-progress={partition} className={isRoomy ? 'align-top' : undefined} style={{ height: rowHeight }}>
      <th scope="row" className="p-0 font-normal">
        <span className={clsx('flex', isRoomy ? 'flex-col' : 'items-center gap-1.5')}>
          <span className={clsx('font-semibold text-label', isWorded ? 'truncate' : 'min-w-4 font-mono')}>
            {isWorded ? partitionName(view, t, progress.log) : t('log.shortPartition.input', { partition })}
          </span>
          <Owner progress={progress} isShort={columns.head <= WIDTHS.narrowHead} />
        </span>
      </th>
      <td className="p-0">
        <RecordCells
          view={view}
          progress={progress}
          shown={shown}
          height={isRoomy ? 22 : 18}
          focus={focus}
          onSelect={onSelect}
        />
        {isRoomy && (
          <PointerRow
            behind={committed}
            ahead={position}
            xOf={(offset) => edgeOf(shown, offset)}
            sight={{ left: 0, right: columns.records }}
          />
        )}
      </td>
      {columns.numbers &&
        (['committed', 'position'] as const).map((name) => (
          <td key={name} className="p-0 text-right font-mono">
            {progress[name] ?? '–'}
          </td>
        ))}
      {!view.group.observed && (
        <td className="py-0 pr-0.5 text-right">
          <StakeText view={view} progress={progress} isRoomy={isRoomy} isBrief={columns.isBrief} />
        </td>
      )}
    </tr>
  );
}

function Owner({ progress: { owner }, isShort }: { progress: Progress; isShort: boolean }): ReactNode {
  const t = useTranslations('group');
  if (!owner) return <span className="text-muted">{isShort ? '–' : t('table.noOwner')}</span>;
  const { life, member } = owner;
  const Icon = life === 'frozen' ? Snowflake : Power;
  return (
    <span data-owner={member} className="flex items-center gap-0.5 text-muted">
      {t(isShort ? 'shortMember' : 'member', { member })}
      {life !== 'running' && (
        <Icon role="img" aria-label={t(`table.${life}`)} className="size-3 shrink-0 text-ink" />
      )}
    </span>
  );
}
