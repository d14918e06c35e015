import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { MUTED } from '@/components/pictures/marks/chip';
import { keyMaker } from '@/components/pictures/marks/keys';
import { Selectable, SelectableGroup } from '@/components/pictures/marks/selectable';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import type { RunView } from '@/lib/core/view/run-view';
import { type Composition, compose } from './compose';
import { GUTTER, Lanes, TimeAxis } from './flow-lanes';
import { Arrow, MarkLabel, MarkShape, Wait } from './flow-marks';

const TOP = 34;
const BOTTOM = 37;
const LEAST_ROW_HEIGHT = 36;
const MOST_ROW_HEIGHT = 88;
const SMALLEST_SCALE = 0.75;
const EMPTY: Composition = { rows: [['producer'], ['network'], [1]], coordinators: [], placed: [], width: 0 };

interface FlowSvgProps {
  view: RunView | null;
  /** The message to zoom to. With none, it shows the newest. */
  focus: number | null;
  width: number;
  height: number;
  steps?: readonly NumberedStep[];
  onSelect?(message: number): void;
}

/**
 * The diagram alone. It needs no browser, only texts and the colour variables. A story too long for `width`
 * shrinks a little and then makes it wider.
 */
export function FlowSvg({ view, focus, width, height, steps = [], onSelect }: FlowSvgProps): ReactNode {
  const t = useTranslations();
  const mostRows = Math.floor((height - TOP - BOTTOM) / LEAST_ROW_HEIGHT) + 1;
  const { rows, coordinators, placed, ...needed } = view
    ? compose({ view, t, focus, steps, width: width - GUTTER, mostRows })
    : EMPTY;
  const fullWidth = Math.max(width, GUTTER + needed.width);
  const scale = Math.max(SMALLEST_SCALE, width / fullWidth);
  const fullHeight = height / scale;
  const rowHeight = Math.min(MOST_ROW_HEIGHT, (fullHeight - TOP - BOTTOM) / (rows.length - 1));
  const top = TOP + (fullHeight - TOP - BOTTOM - rowHeight * (rows.length - 1)) / 2;
  const yOf = (row: number): number => Math.round(top + row * rowHeight) + 0.5;
  const balanceEur = view?.group.observed ? undefined : (view?.consumer.balanceEur ?? 0);
  const keyOf = keyMaker();
  return (
    <svg
      width={Math.floor(fullWidth * scale)}
      height={height}
      viewBox={`0 0 ${fullWidth} ${fullHeight}`}
      aria-label={t('flow.title')}
    >
      <Lanes rows={rows} coordinators={coordinators} yOf={yOf} width={fullWidth} balanceEur={balanceEur} />
      {placed.length > 0 ? (
        <TimeAxis placed={placed} y={yOf(rows.length - 1) + 18} width={fullWidth} />
      ) : (
        <text x={(width + GUTTER) / 2} y={yOf(1) + 4} textAnchor="middle" fontSize={12} fill={MUTED}>
          {view && focus !== null
            ? t('flow.waitingFor', { message: focus })
            : t(view ? 'flow.waiting' : 'flow.empty')}
        </text>
      )}
      <g transform={`translate(${GUTTER} 0)`}>
        {placed.map((item) => (
          <Arrow key={keyOf(`${item.x}`)} placed={item} yOf={yOf} />
        ))}
        <SelectableGroup label={t('common.marks')} empty={!onSelect || placed.length === 0}>
          {placed.map((item) => {
            const { message, shape, events } = item.mark;
            const named = message !== undefined && typeof shape !== 'string';
            return (
              <g
                key={keyOf(`${events[0].t}:${events[0].type}:${item.row}:${message}`)}
                data-event={events[0].type}
              >
                {item.mark.hint && <title>{item.mark.hint}</title>}
                <Wait placed={item} yOf={yOf} />
                <Selectable
                  label={t('flow.select', { message: message ?? 0 })}
                  onSelect={named && onSelect ? () => onSelect(message) : undefined}
                >
                  <MarkShape placed={item} yOf={yOf} outlined={message === focus} />
                </Selectable>
                <MarkLabel placed={item} yOf={yOf} />
              </g>
            );
          })}
        </SelectableGroup>
      </g>
    </svg>
  );
}
