import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Breakable } from '@/components/ui/breakable';
import { moveFocus } from '@/components/ui/move-focus';
import type { Column } from '@/lib/features/matrix/columns';
import { keySetting, type Row, type Side, settingLines } from '@/lib/features/matrix/rows';
import { type Grid, rowName } from '@/lib/features/matrix/wording';
import { CellFace, cellBox } from './cell-face';

export interface Place {
  row: Row;
  column: Column;
}

interface MatrixTableProps {
  grid: Grid;
  side?: Side;
  /** For the corner above the rows' names. */
  children?: ReactNode;
  selected: Place | undefined;
  onSelect(place: Place): void;
}

const NAME_WIDTH = 152;
const LEAST_CELL_WIDTH = 94;

function RowHead({ row, side }: { row: Row; side: Side }): ReactNode {
  const t = useTranslations();
  const lines = settingLines(row.scenario);
  const name = rowName(t, row);
  // A sweep's row is named by its settings.
  const parts = name.includes('=') ? name.split(', ') : [];
  return (
    <th
      scope="row"
      title={lines.join('\n')}
      className="sticky left-0 z-10 bg-card pr-1 text-left font-semibold"
    >
      {parts.length === 0 && <span className="wrap-anywhere block leading-tight">{name}</span>}
      {(parts.length > 0 ? parts : [keySetting(row.scenario, side)]).map((line) => (
        <code
          key={line}
          className={clsx(
            'block font-normal text-fact',
            parts.length === 0 ? 'truncate text-muted' : 'wrap-anywhere',
          )}
        >
          <Breakable>{line}</Breakable>
        </code>
      ))}
    </th>
  );
}

export function MatrixTable({
  grid: { rows, columns, cellAt },
  side = 'producer',
  children,
  selected,
  onSelect,
}: MatrixTableProps): ReactNode {
  const t = useTranslations('whatIf');
  const stop = selected ?? { row: rows[0], column: columns[0] };
  return (
    <table
      data-arrows
      aria-label={t('matrix')}
      className="size-full table-fixed border-separate border-spacing-1"
      style={{ minWidth: NAME_WIDTH + columns.length * LEAST_CELL_WIDTH }}
    >
      <thead>
        <tr className="h-9 short:h-8">
          <td className="sticky left-0 z-10 bg-card" style={{ width: NAME_WIDTH }}>
            {children}
          </td>
          {columns.map((column) => (
            <th
              key={column}
              scope="col"
              className="pb-0.5 pl-2 text-left align-top font-semibold text-label tracking-tight max-[1400px]:pl-1 max-[1400px]:text-[11.5px]"
            >
              {t(`column.${column}.name`)}{' '}
              <span className="block font-normal text-fact text-muted">{t(`column.${column}.when`)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, down) => (
          <tr key={down}>
            <RowHead row={row} side={side} />
            {columns.map((column, right) => {
              const cell = cellAt(row, column);
              return (
                <td key={column} className="h-[52px] p-0 short:h-10">
                  <button
                    type="button"
                    data-cell={`${row.preset ?? down} ${column}`}
                    data-state={cell?.state}
                    aria-pressed={selected?.row === row && selected.column === column}
                    tabIndex={stop.row === row && stop.column === column ? 0 : -1}
                    onFocus={() => onSelect({ row, column })}
                    onClick={() => onSelect({ row, column })}
                    onKeyDown={(event) => moveFocus(event, down, right)}
                    className={clsx(
                      '@container flex size-full flex-col justify-center rounded-cell pl-2 text-left text-[12.5px] transition-colors max-[1400px]:pl-1.5 max-[1400px]:text-label',
                      'hover:ring-1 hover:ring-strong aria-pressed:ring-2 aria-pressed:ring-ink',
                      cellBox(cell),
                    )}
                  >
                    <CellFace cell={cell} />
                  </button>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
