import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { Step } from '@/lib/core/view/totals';
import { ChartFrame, type ChartFrameProps, ChartLabel, GROUND, usePlot } from './chart-frame';
import { DataLine } from './data-line';
import { axisEnd } from './ticks';

const LABEL_HEIGHT = 15;

export interface TotalLine {
  name: string;
  steps: Step[];
  label: string;
  color: string;
  dash?: string;
  Icon?: LucideIcon;
}

interface TotalsChartProps extends Omit<ChartFrameProps, 'top' | 'children'> {
  live: boolean;
  lines: TotalLine[];
}

export function TotalsChart({ lines, live, ...frame }: TotalsChartProps): ReactNode {
  const highest = Math.max(1, ...lines.flatMap(({ steps }) => steps.map(({ value }) => value)));
  return (
    <ChartFrame {...frame} top={axisEnd(Math.ceil(highest * 1.25), live)}>
      {lines.map(({ name, steps, color, dash }) => (
        <DataLine
          key={name}
          steps={steps}
          type="stepAfter"
          stroke={color}
          strokeWidth={2}
          strokeDasharray={dash}
        />
      ))}
      <EndLabels lines={lines} />
    </ChartFrame>
  );
}

/** Each label stands above the end of its line, and gives way to its neighbours. */
function EndLabels({ lines }: { lines: TotalLine[] }): ReactNode {
  const plot = usePlot();
  if (!plot) return null;
  const labels = lines
    .map((line) => {
      const { x, y } = plot.at(line.steps.at(-1) ?? { t: 0, value: 0 });
      return { ...line, x, y: y - 6, width: textWidth(line.label, 11) + 16 };
    })
    .reverse()
    .sort((a, b) => b.y - a.y);
  labels.forEach((label, index) => {
    const roomForTheRest = 10 + (labels.length - 1 - index) * LABEL_HEIGHT;
    const below = labels[index - 1]?.y ?? Number.POSITIVE_INFINITY;
    label.y = Math.max(roomForTheRest, Math.min(label.y, below - LABEL_HEIGHT));
  });
  const widest = Math.max(...labels.map(({ width }) => width));
  const right = Math.max(labels[0]?.x ?? 0, plot.area.x + Math.min(widest, plot.area.width));
  return labels.map(({ name, label, color, Icon, y, width }) => (
    <g key={name}>
      {Icon && <rect x={right - width} y={y - 11} width={width} height={14} fill={GROUND} />}
      {Icon && <Icon x={right - width + 2} y={y - 10} size={12} color={color} />}
      <ChartLabel x={right} y={y} textAnchor="end" fontWeight={600} fill={color}>
        {label}
      </ChartLabel>
    </g>
  ));
}
