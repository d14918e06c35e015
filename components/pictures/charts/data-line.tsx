import type { ReactNode } from 'react';
import { Curve, type CurveProps } from 'recharts';
import type { Step } from '@/lib/core/view/totals';
import { usePlot } from './chart-frame';

type Look = Pick<CurveProps, 'type' | 'stroke' | 'strokeWidth' | 'strokeDasharray'>;

/** A line on the chart's scales. Recharts' own <Line> has the whole chart worked out again for each new point. */
export function DataLine({ steps, ...look }: Look & { steps: Step[] }): ReactNode {
  const plot = usePlot();
  return plot && <Curve points={steps.map(plot.at)} fill="none" {...look} />;
}
