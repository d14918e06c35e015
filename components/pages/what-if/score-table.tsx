import { clsx } from 'clsx';
import { Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { IDLE_BOX, outcomeBox } from '@/components/panels/matrix/cell-face';
import { moveFocus } from '@/components/ui/move-focus';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import { cellOf, isOpen, type ScoreCell, sideOf } from '@/lib/features/scoreboard/cells';
import { SCOREBOARD } from '@/lib/features/scoreboard/shipped';
import {
  COLUMNS,
  type Column,
  PRESETS,
  type Preset,
  type ScoredClient,
} from '@/lib/features/scoreboard/types';
import { outcomeWord, tallyText } from '@/lib/features/scoreboard/wording';

export interface ScorePlace {
  client: ScoredClient;
  preset: Preset;
  column: Column;
}

/** None for a cell that says nothing about safety. */
export function lookOf({ outcome }: ScoreCell): OutcomeKind | undefined {
  if (isOpen(outcome)) return undefined;
  return outcome === 'intact' ? 'stored' : outcome;
}

/** A gap before each fault's pair of cells. */
const PAIR_GAP = { defaults: 'pl-1.5', safest: '' };

function ScoreFace({ cell }: { cell: ScoreCell }): ReactNode {
  const t = useTranslations();
  const look = lookOf(cell);
  const Icon = look ? OUTCOMES[look].Icon : Minus;
  return (
    <>
      <span className={look && look !== 'stored' ? 'font-semibold' : undefined}>
        {outcomeWord(t, cell.outcome)}
      </span>{' '}
      <span className="flex h-[15px] items-center gap-1 text-fact">
        <Icon aria-hidden strokeWidth={2.25} className="size-3.5 shrink-0" />
        {tallyText(t, cell)}
      </span>
    </>
  );
}

interface ScoreTableProps {
  selected: ScorePlace;
  onSelect(place: ScorePlace): void;
  /** For the corner above the clients' names. */
  children: ReactNode;
}

export function ScoreTable({ selected, onSelect, children }: ScoreTableProps): ReactNode {
  const t = useTranslations('scoreboard');
  const columns = COLUMNS[sideOf(selected.column)];
  const pairs = columns.flatMap((column) => PRESETS.map((preset) => ({ column, preset })));
  return (
    <table
      data-arrows
      aria-label={t('table')}
      className="size-full min-w-[900px] table-fixed border-separate border-spacing-x-0.5 border-spacing-y-[3px]"
    >
      <thead className="text-left text-label">
        <tr className="h-8">
          <td rowSpan={2} className="sticky left-0 z-10 w-[146px] bg-card">
            {children}
          </td>
          {columns.map((column) => (
            <th key={column} scope="col" colSpan={PRESETS.length} className="pl-2.5 font-semibold">
              {t(`column.${column}.name`)}{' '}
              <span className="block font-normal text-fact text-muted">{t(`column.${column}.when`)}</span>
            </th>
          ))}
        </tr>
        <tr className="h-5">
          {pairs.map(({ column, preset }) => (
            <th key={column + preset} scope="col" className={clsx('font-medium text-fact', PAIR_GAP[preset])}>
              <span className="block border-t pt-0.5 text-center">{t(`preset.${preset}`)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {SCOREBOARD.clients.map((client, down) => (
          <tr key={client.name}>
            <th scope="row" className="sticky left-0 z-10 bg-card text-left font-semibold leading-tight">
              {client.name}{' '}
              <span className="block font-normal text-fact text-muted">
                {client.version} · {client.language}
              </span>
            </th>
            {pairs.map(({ column, preset }, right) => {
              const cell = cellOf(client, preset, column);
              const look = lookOf(cell);
              const isSelected =
                selected.client === client && selected.preset === preset && selected.column === column;
              return (
                <td key={column + preset} className={clsx('h-9 p-0', PAIR_GAP[preset])}>
                  <button
                    type="button"
                    data-score={`${client.folder} ${preset} ${column}`}
                    aria-pressed={isSelected}
                    tabIndex={isSelected ? 0 : -1}
                    onFocus={() => onSelect({ client, preset, column })}
                    onClick={() => onSelect({ client, preset, column })}
                    onKeyDown={(event) => moveFocus(event, down, right)}
                    className={clsx(
                      'flex size-full flex-col-reverse items-center justify-center whitespace-nowrap rounded-cell text-label max-[1400px]:text-[11.5px] max-[1400px]:tracking-tight',
                      '-outline-offset-2 hover:ring-1 hover:ring-strong aria-pressed:ring-2 aria-pressed:ring-ink',
                      look ? outcomeBox(look) : IDLE_BOX,
                    )}
                  >
                    <ScoreFace cell={cell} />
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
