import { type ReactNode, useMemo, useState } from 'react';
import { useTranslations } from 'use-intl';
import { MatrixTable, type Place } from '@/components/panels/matrix/matrix-table';
import { ServerNotice } from '@/components/panels/shell/server-notice';
import { fillCells, scenariosOf, useGrid, useSelfFilling } from '@/components/state/cells';
import { useServer } from '@/components/state/connection';
import { editLayout, showSide, useLayout } from '@/components/state/matrix-layout';
import { Card } from '@/components/ui/card';
import { BOLD, Legend } from '@/components/ui/legend';
import { Segmented } from '@/components/ui/segmented';
import { isChildClient } from '@/lib/core/clients/types';
import { CELL_MESSAGES, type Column } from '@/lib/features/matrix/columns';
import { MOST_ROWS, type Row, type Side } from '@/lib/features/matrix/rows';
import { type Grid, gridHeadline, isBroken, isDone } from '@/lib/features/matrix/wording';
import { CellPanel } from './cell-panel';
import { useCheckedRow } from './checked-row';
import { CostCard } from './cost-card';
import { ColumnPicker, RowPicker } from './pickers';
import { useSearch } from './search';
import { SearchPanel } from './search-panel';
import { SettingsPanel } from './settings-panel';
import { Headline, SideSwitch } from './table-parts';
import { ExportMenu, RunButton } from './toolbar';

const TABS = ['cell', 'settings', 'search'] as const;

/** Once all is filled in: where the last configuration that breaks at all breaks first. */
function mostTelling({ rows, columns, cellAt }: Grid): Place | undefined {
  const places = rows.toReversed().flatMap((row) => columns.map((column) => ({ row, column })));
  if (!places.every(({ row, column }) => isDone(cellAt(row, column)))) return undefined;
  return places.find(({ row, column }) => isBroken(cellAt(row, column))) ?? places[0];
}

function MatrixNote({ side }: { side: Side }): ReactNode {
  const t = useTranslations('whatIf');
  return (
    <div className="flex shrink-0 flex-wrap justify-between gap-x-4 px-1 pt-1 text-fact text-muted">
      <Legend>{t.rich(side === 'producer' ? 'legend' : 'consumerLegend', BOLD)}</Legend>
      <p>{t('notModelled')}</p>
    </div>
  );
}

export function Matrix({ viewSwitch }: { viewSwitch: ReactNode }): ReactNode {
  const t = useTranslations();

  const layout = useLayout();
  const checked = useCheckedRow();
  const rows = useMemo(() => (checked ? [checked, ...layout.rows] : layout.rows), [checked, layout.rows]);
  const { cluster } = useServer();
  const { columns, side } = layout;
  const grid = useGrid(rows, columns);
  useSelfFilling(rows, columns);
  const [chosen, setChosen] = useState<Place>();
  const [tab, setTab] = useState<(typeof TABS)[number]>(useSearch() ? 'search' : 'cell');
  const selected =
    chosen && rows.includes(chosen.row) && columns.includes(chosen.column) ? chosen : mostTelling(grid);
  const select = (place: Place): void => {
    setChosen(place);
    if (tab === 'search') setTab('cell');
  };
  const tryRow = (row: Row): void => {
    editLayout({ rows: [...layout.rows, row] });
    fillCells(scenariosOf([row], columns));
    if (selected) setChosen({ ...selected, row });
  };
  const edited = selected?.row ?? rows[0];
  const changeRow = (row: Row): void => {
    // The checked configuration stays as its file has it, so a change of it is a further row.
    const next =
      edited === checked ? [row, ...layout.rows] : layout.rows.map((one) => (one === edited ? row : one));
    editLayout({ rows: next });
    setChosen({ row, column: selected?.column ?? (columns[0] as Column) });
  };
  const mayEdit = edited !== checked || layout.rows.length < MOST_ROWS;
  return (
    <>
      <ServerNotice />
      <div className="flex shrink-0 flex-wrap items-center gap-2">
        <Headline title={gridHeadline(t, grid)}>
          {t('whatIf.size', { rows: rows.length, columns: columns.length, messages: CELL_MESSAGES })}{' '}
          {cluster && t(`whatIf.clock.${cluster.clock}`)}{' '}
          {cluster?.clock === 'simulated' &&
            rows.some(({ scenario }) => isChildClient(scenario.client)) &&
            t('clients.inMatrix')}
        </Headline>
        <RowPicker rows={layout.rows} bases={rows} onChange={(next) => editLayout({ rows: next })} />
        <ColumnPicker columns={columns} onChange={(next) => editLayout({ columns: next })} />
        <ExportMenu grid={grid} />
        <RunButton grid={grid} />
        {viewSwitch}
      </div>
      <div className="flex min-h-0 flex-1 gap-3 max-lg:flex-col">
        <div className="relative flex min-w-0 flex-1 flex-col gap-3 short:gap-2 lg:overflow-y-auto">
          <Card className="flex flex-[1_0_auto] flex-col px-3 py-2 short:py-1">
            <div className="relative flex-1 overflow-x-auto">
              <MatrixTable grid={grid} side={side} selected={selected} onSelect={select}>
                <SideSwitch side={side} onChange={showSide} />
              </MatrixTable>
            </div>
            <MatrixNote side={side} />
          </Card>
          {side === 'producer' && <CostCard row={selected?.row} />}
        </div>
        <Card
          aria-label={t('whatIf.panel.label')}
          className="relative flex shrink-0 flex-col gap-2.5 overflow-y-auto overflow-x-hidden p-4 pt-3 lg:w-[288px] min-[1400px]:w-[320px] short:gap-1.5 short:py-2.5 *:shrink-0"
        >
          <Segmented
            label={t('whatIf.panel.label')}
            value={tab}
            options={TABS}
            labelOf={(value) => t(`whatIf.panel.${value}`)}
            onChange={setTab}
            className="*:flex-1 *:justify-center"
          />
          {tab === 'search' && <SearchPanel rows={rows} suggested={selected?.row} />}
          {tab === 'settings' &&
            edited &&
            (mayEdit ? (
              <SettingsPanel row={edited} onChange={changeRow} />
            ) : (
              <p className="text-muted">{t('whatIf.rows.tooMany', { most: MOST_ROWS })}</p>
            ))}
          {tab === 'cell' && (
            <CellPanel
              place={selected}
              cell={selected && grid.cellAt(selected.row, selected.column)}
              onAdd={layout.rows.length < MOST_ROWS ? tryRow : undefined}
            />
          )}
        </Card>
      </div>
    </>
  );
}
