import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { MODE_NAMES, MODES, type ModeName } from '@/lib/features/cost/modes';
import { MESSAGE_BYTES, type Price, type Traffic } from '@/lib/features/cost/types';
import { modeName } from '@/lib/features/cost/wording';
import { range } from '@/lib/range';

/** Prices lie orders of magnitude apart, so the axes are logarithmic. */
interface Axis {
  ticks: number[];
  at(value: number): string;
}

/** The share of a plot's width that the axis takes; the rest is for the last label. */
const AXIS_PERCENT = 78;

function axisFor(values: number[]): Axis {
  const exponents = values.map(Math.log10);
  const first = Math.floor(Math.min(...exponents));
  const last = Math.max(first + 1, Math.ceil(Math.max(...exponents)));
  return {
    ticks: values.length > 0 ? range(first, last).map((exponent) => 10 ** exponent) : [],
    at: (value) => `${((Math.log10(value) - first) / (last - first)) * AXIS_PERCENT}%`,
  };
}

interface PlotProps {
  axis: Axis;
  mark?: { from: number; dot: number; to: number };
  children?: ReactNode;
}

function Plot({ axis: { ticks, at }, mark, children }: PlotProps): ReactNode {
  return (
    <td className="relative p-0 tabular-nums">
      {ticks.map((tick) => (
        <span key={tick} className="absolute inset-y-0 border-l" style={{ left: at(tick) }} />
      ))}
      {mark && (
        <>
          <span
            className="absolute top-1/2 h-2 -translate-y-1/2 border-current border-x before:absolute before:inset-x-0 before:top-[3.5px] before:h-px before:bg-current"
            style={{ left: at(mark.from), width: `calc(${at(mark.to)} - ${at(mark.from)})` }}
          />
          <span
            className="absolute top-1/2 size-[7px] -translate-1/2 rounded-full bg-current"
            style={{ left: at(mark.dot) }}
          />
        </>
      )}
      <span
        className="absolute inset-y-0 flex items-center whitespace-nowrap pl-2 text-fact"
        style={{ left: mark ? at(mark.to) : 0 }}
      >
        {children}
      </span>
    </td>
  );
}

function Ticks({ axis: { ticks, at } }: { axis: Axis }): ReactNode {
  const format = useFormatter();
  return (
    <td className="relative">
      {ticks.map((tick) => (
        <span key={tick} className="absolute top-0.5 -translate-x-1/2" style={{ left: at(tick) }}>
          {format.number(tick, { maximumSignificantDigits: 1 })}
        </span>
      ))}
    </td>
  );
}

interface CostTableProps {
  prices: Price[];
  traffic: Traffic[];
  highlighted: ModeName[];
}

export function CostTable({ prices, traffic, highlighted }: CostTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const figure = (value: number | undefined, digits: number): string =>
    value === undefined ? '–' : format.number(value, { maximumSignificantDigits: digits });
  const waits = (price: Price): boolean => MODES[price.mode].acks !== 0;
  const ratios = axisFor(prices.flatMap(({ ratio }) => [ratio.min, ratio.max]));
  const latencies = axisFor(prices.filter(waits).flatMap(({ latencyMs }) => [latencyMs.p50, latencyMs.p99]));
  const head = (title: string, note: string, className: string): ReactNode => (
    <th scope="col" className={clsx('truncate pb-1 font-semibold', className)}>
      {title} <span className="font-normal text-fact text-muted">{note}</span>
    </th>
  );
  return (
    <table className="w-full min-w-[820px] table-fixed border-collapse text-label">
      <thead>
        <tr>
          <td className="w-[150px] pl-2 text-fact text-muted">
            {t('cost.messageSize', { bytes: MESSAGE_BYTES })}
          </td>
          {head(t('cost.column.ratio'), t('cost.column.ratioNote'), 'text-left')}
          {head(t('cost.column.latency'), t('cost.column.latencyNote'), 'text-left')}
          {head(t('cost.column.perSecond'), '', 'w-20 text-right')}
          {head(t('cost.column.requests'), t('cost.column.perMessageShort'), 'w-28 text-right')}
          {head(t('cost.column.bytes'), t('cost.column.perMessageShort'), 'w-24 pr-2 text-right')}
        </tr>
      </thead>
      <tbody>
        {MODE_NAMES.map((mode) => {
          const price = prices.find((one) => one.mode === mode);
          const sent = traffic.find((one) => one.mode === mode);
          const { ratio } = price ?? {};
          const latency = price && waits(price) ? price.latencyMs : undefined;
          return (
            <tr
              key={mode}
              data-mode={mode}
              aria-current={highlighted.includes(mode) || undefined}
              className="h-[19px] short:h-[17px] text-muted aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink"
            >
              <th scope="row" className="py-0 pl-2 text-left text-ink [font-weight:inherit]">
                {modeName(t, mode)}
              </th>
              <Plot axis={ratios} mark={ratio && { from: ratio.min, dot: ratio.median, to: ratio.max }}>
                {ratio ? figure(ratio.median, 2) : prices.length > 0 && t('cost.tooLong')}
                {ratio && (
                  <span className="sr-only">
                    {' '}
                    ({figure(ratio.min, 2)}–{figure(ratio.max, 2)})
                  </span>
                )}
              </Plot>
              <Plot
                axis={latencies}
                mark={latency && { from: latency.p50, dot: latency.p50, to: latency.p99 }}
              >
                {latency
                  ? `${figure(latency.p50, 2)}–${figure(latency.p99, 2)}`
                  : price && t('cost.noAckShort')}
              </Plot>
              <td className="py-0 text-right tabular-nums">{figure(price?.messagesPerSecond.median, 2)}</td>
              <td className="py-0 text-right tabular-nums">{figure(sent?.requestsPerMessage, 3)}</td>
              <td className="py-0 pr-2 text-right tabular-nums">{figure(sent?.bytesPerMessage, 4)}</td>
            </tr>
          );
        })}
      </tbody>
      <tfoot aria-hidden className="text-fact text-muted">
        <tr className="h-[18px]">
          <td />
          <Ticks axis={ratios} />
          <Ticks axis={latencies} />
        </tr>
      </tfoot>
    </table>
  );
}
