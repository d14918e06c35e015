import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePlotArea, useXAxisScale, useYAxisScale } from 'recharts';
import { textWidth } from '@/components/marks/text-width';
import type { Step } from '@/lib/view/totals';
import { ChartFrame, HALO } from './chart-frame';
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

interface TotalsChartProps {
  name: string;
  title: string;
  note: string;
  endMs: number;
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
  const scale = useYAxisScale();
  const scaleX = useXAxisScale();
  const plot = usePlotArea();
  if (!scale || !scaleX || !plot) return null;
  const labels = lines
    .map((line) => ({ ...line, y: (scale(line.steps.at(-1)?.value ?? 0) ?? 0) - 6 }))
    .reverse()
    .sort((a, b) => b.y - a.y);
  labels.forEach((label, index) => {
    const roomForTheRest = 10 + (labels.length - 1 - index) * LABEL_HEIGHT;
    const below = labels[index - 1]?.y ?? Number.POSITIVE_INFINITY;
    label.y = Math.max(roomForTheRest, Math.min(label.y, below - LABEL_HEIGHT));
  });
  const widest = Math.max(...lines.map(({ label }) => textWidth(label, 11) + 16));
  const right = Math.max(scaleX(lines[0]?.steps.at(-1)?.t ?? 0) ?? 0, plot.x + Math.min(widest, plot.width));
  return labels.map(({ name, label, color, Icon, y }) => (
    <g key={name}>
      {Icon && (
        <rect
          x={right - textWidth(label, 11) - 16}
          y={y - 11}
          width={textWidth(label, 11) + 16}
          height={14}
          fill={HALO.stroke}
        />
      )}
      {Icon && <Icon x={right - textWidth(label, 11) - 14} y={y - 10} size={12} color={color} />}
      <text x={right} y={y} textAnchor="end" fontSize={11} fontWeight={600} fill={color} {...HALO}>
        {label}
      </text>
    </g>
  ));
}
