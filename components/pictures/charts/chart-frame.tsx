import { type ComponentProps, type ReactNode, use } from 'react';
import { DefaultZIndexes, LineChart, usePlotArea, useXAxisScale, useYAxisScale, ZIndexLayer } from 'recharts';
import { useSize } from '@/components/ui/use-size';
import type { Step } from '@/lib/core/view/totals';
import { Axes } from './axes';
import { ChartPace, FoldedWaits } from './folded-waits';
import type { Box, Point } from './place-labels';

const MARGIN = { top: 10, right: 20, bottom: 0, left: 0 };

export interface ChartFrameProps {
  name: string;
  title: string;
  note: string;
  /** In the time that is shown. */
  endMs: number;
  top: number;
  /** Lines, marks and direct labels, which use the chart's scales. */
  children: ReactNode;
}

export function ChartFrame({ name, title, note, endMs, top, children }: ChartFrameProps): ReactNode {
  const [ref, { width, height }] = useSize();
  const pace = use(ChartPace);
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
              <Axes
                width={width}
                height={height}
                endMs={endMs}
                top={top}
                pace={pace}
                folds={pace.waits.length}
              />
              <FoldedWaits />
              <ZIndexLayer zIndex={DefaultZIndexes.label}>{children}</ZIndexLayer>
            </LineChart>
          )}
        </div>
      </div>
    </figure>
  );
}

/** The area and the scales of the chart around, once it has them. */
export function usePlot(): { area: Box; at(step: Step): Point } | undefined {
  const [scaleX, scaleY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  const pace = use(ChartPace);
  if (!scaleX || !scaleY || !area) return undefined;
  return { area, at: ({ t, value }) => ({ x: scaleX(pace.shownAt(t)) ?? 0, y: scaleY(value) ?? 0 }) };
}

export const GROUND = 'var(--chart-ground, var(--color-card))';

/** Its halo keeps it readable where a line runs behind it. */
export function ChartLabel(props: ComponentProps<'text'>): ReactNode {
  return (
    <text
      fontSize={11}
      stroke={GROUND}
      strokeWidth={4}
      strokeLinejoin="round"
      paintOrder="stroke"
      {...props}
    />
  );
}
