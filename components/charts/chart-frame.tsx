import type { ReactNode } from 'react';
import { DefaultZIndexes, LineChart, ZIndexLayer } from 'recharts';
import { useSize } from '@/components/marks/use-size';
import { Axes } from './axes';

const MARGIN = { top: 10, right: 12, bottom: 0, left: 0 };

interface ChartFrameProps {
  name: string;
  title: string;
  note: string;
  endMs: number;
  top: number;
  /** Lines, marks and direct labels, which use the chart's scales. */
  children: ReactNode;
}

export function ChartFrame({ name, title, note, endMs, top, children }: ChartFrameProps): ReactNode {
  const [ref, { width, height }] = useSize();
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
              <Axes width={width} height={height} endMs={endMs} top={top} />
              <ZIndexLayer zIndex={DefaultZIndexes.label}>{children}</ZIndexLayer>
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
