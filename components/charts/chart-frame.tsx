import type { ReactNode } from 'react';
import { CartesianGrid, LineChart, XAxis, YAxis, ZIndexLayer } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import { HAIRLINE, MUTED } from '@/components/marks/chip';
import { textWidth } from '@/components/marks/text-width';
import { useSize } from '@/components/marks/use-size';
import { roundTicks } from './ticks';

const TICK = { fontSize: 11, fill: MUTED };
const MARGIN = { top: 10, right: 12, bottom: 0, left: 0 };
const ABOVE_THE_LINES = 2000;

/** Recharts keeps up with a stream only without its own dots and animation. */
export const QUIET_LINE = { dot: false, activeDot: false, isAnimationActive: false } as const;

interface ChartFrameProps {
  name: string;
  title: string;
  note: string;
  endMs: number;
  top: number;
  /** Without a point, Recharts draws no value axis unless it is made to. */
  empty?: boolean;
  /** Direct labels and marks, which may use the chart's scales. */
  overlay: ReactNode;
  children: ReactNode;
}

export function ChartFrame({
  name,
  title,
  note,
  endMs,
  top,
  empty,
  overlay,
  children,
}: ChartFrameProps): ReactNode {
  const t = useTranslations('charts');
  const format = useFormatter();
  const [ref, { width, height }] = useSize();
  const valueTicks = roundTicks(top, Math.max(4, Math.floor(height / 36)));
  return (
    <figure data-chart={name} className="flex min-h-0 min-w-0 flex-col">
      <figcaption>
        <h2 className="truncate font-semibold">{title}</h2>
        <p className="truncate text-label text-muted" title={note}>
          {note}
        </p>
      </figcaption>
      <div ref={ref} className="relative min-h-0 flex-1">
        <div className="absolute inset-0 [&_*:focus:not(:focus-visible)]:outline-none">
          {width > 0 && (
            <LineChart width={width} height={height} margin={MARGIN} accessibilityLayer={false}>
              <CartesianGrid vertical={false} stroke={HAIRLINE} syncWithTicks />
              <XAxis
                type="number"
                dataKey="t"
                domain={[0, endMs]}
                ticks={roundTicks(endMs, Math.floor(width / 64))}
                tickFormatter={(ms: number) => (ms === 0 ? '0' : t('seconds', { seconds: ms / 1000 }))}
                height={22}
                tickMargin={3}
                padding={{ left: 6 }}
                interval={0}
                tick={TICK}
                axisLine={false}
                tickLine={false}
              />
              <YAxis
                type="number"
                domain={[0, top]}
                allowDataOverflow={empty}
                padding={{ top: 2, bottom: 2 }}
                ticks={valueTicks}
                tickFormatter={(value: number) => format.number(value)}
                width={Math.max(22, textWidth(format.number(top), TICK.fontSize) + 8)}
                tickSize={2}
                interval={0}
                tick={TICK}
                axisLine={false}
                tickLine={false}
              />
              {children}
              <ZIndexLayer zIndex={ABOVE_THE_LINES}>{overlay}</ZIndexLayer>
            </LineChart>
          )}
        </div>
      </div>
    </figure>
  );
}

/** Keeps a label readable where a line runs behind it. */
export const HALO = {
  stroke: 'var(--chart-ground, var(--color-card))',
  strokeWidth: 4,
  strokeLinejoin: 'round',
  paintOrder: 'stroke',
} as const;
