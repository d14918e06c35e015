import type { ReactNode } from 'react';
import { Curve, type CurveProps, useXAxisScale, useYAxisScale } from 'recharts';
import type { Step } from '@/lib/view/totals';

type Look = Pick<CurveProps, 'type' | 'stroke' | 'strokeWidth' | 'strokeDasharray'>;

/** A line on the chart's scales. Recharts' own <Line> has the whole chart worked out again for each new point. */
export function DataLine({ steps, ...look }: Look & { steps: Step[] }): ReactNode {
  const [scaleX, scaleY] = [useXAxisScale(), useYAxisScale()];
  if (!scaleX || !scaleY) return null;
  const points = steps.map(({ t, value }) => ({ x: scaleX(t) ?? 0, y: scaleY(value) ?? 0 }));
  return <Curve points={points} fill="none" {...look} />;
}
