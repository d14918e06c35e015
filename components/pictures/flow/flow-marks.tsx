import type { ReactNode } from 'react';
import { CARD, Chip, INK, MONO, MUTED, STRONG, SUNKEN } from '@/components/pictures/marks/chip';
import { DETAIL_SIZE, Detail, TITLE_SIZE } from '@/components/pictures/marks/lettering';
import { BADGE, StepBadges } from '@/components/pictures/marks/step-badges';
import { OUTCOMES } from '@/components/ui/outcome';
import { CHIP_HEIGHT, type Placed, SLANT } from './layout';

const NETWORK_ROW = 1;
const TRACK_GAP = 6;
const ABOVE = 23;

interface PlacedProps {
  placed: Placed;
  yOf(row: number): number;
}

export function MarkShape({ placed, yOf, outlined }: PlacedProps & { outlined: boolean }): ReactNode {
  const { shape, strong } = placed.mark;
  const y = yOf(placed.row);
  if (shape === 'tip') return null;
  if (shape === 'dot')
    return <circle cx={placed.x} cy={y} r={strong ? 4.5 : 3.5} fill={strong ? INK : STRONG} />;
  return (
    <Chip x={placed.x} y={y} height={CHIP_HEIGHT} outlined={outlined && Boolean(shape.text)} {...shape} />
  );
}

export function MarkLabel({ placed: { mark, label, row }, yOf }: PlacedProps): ReactNode {
  if (!label) return null;
  const { title, detail, tone, strong, steps = [] } = mark;
  const y = yOf(row) - (row === 0 ? ABOVE - (!strong && mark.shape === 'dot' ? 7 : 0) : 0);
  const x = label.left + (strong ? steps.length * BADGE : 0);
  const stacked = row > 0 && detail;
  return (
    <>
      {row > NETWORK_ROW && (
        <rect x={label.left - 3} y={y - 2} width={label.right - label.left + 3} height={4} fill={CARD} />
      )}
      {strong && <StepBadges steps={steps} left={label.left} y={y} />}
      <text
        x={x}
        y={y + (stacked ? -2 : 4)}
        fontSize={strong ? TITLE_SIZE : DETAIL_SIZE}
        fontWeight={strong ? 600 : 400}
        fontFamily={strong ? undefined : MONO}
        fill={strong ? (tone ? OUTCOMES[tone].svg.text : INK) : MUTED}
      >
        {title}
        {detail && <Detail text={detail} belowAt={stacked ? x : undefined} />}
      </text>
    </>
  );
}

export function Wait({ placed: { mark, waitsSince, x, half, row }, yOf }: PlacedProps): ReactNode {
  if (!mark.wait || !waitsSince) return null;
  const left = waitsSince.x + waitsSince.half + 3;
  const width = x - half - 3 - left;
  const { filled, text } = mark.wait;
  const y = yOf(row);
  const paint = filled ? { fill: SUNKEN, stroke: 'none' } : { fill: CARD, stroke: STRONG };
  return (
    <>
      <rect x={left} y={y - 9} width={width} height={18} rx={9} {...paint} />
      <text
        x={left + width / 2}
        y={y + 4}
        textAnchor="middle"
        fontSize={DETAIL_SIZE}
        fill={filled ? INK : MUTED}
      >
        {text}
      </text>
    </>
  );
}

type Point = [x: number, y: number];

function routeOf({ placed, yOf }: PlacedProps, { from, bent, track }: NonNullable<Placed['arrow']>): Point[] {
  const down = Math.sign(placed.row - from.row);
  const rim = ({ mark }: Placed): number => (typeof mark.shape === 'string' ? 3 : CHIP_HEIGHT / 2 + 1);
  const start: Point = [from.x + (from.half > 12 && down < 0 ? 8 : 2), yOf(from.row) + down * rim(from)];
  const end: Point = [placed.x - (placed.half > 4 ? 4 : 0), yOf(placed.row) - down * rim(placed)];
  if (down === 0) {
    const y = yOf(placed.row) + CHIP_HEIGHT / 2;
    return [
      [from.x, y],
      [from.x + 4, y + 6],
      [placed.x - 4, y + 6],
      [placed.x, y],
    ];
  }
  if (!bent) return [start, end];
  if (placed.mark.arrow?.kind === 'read') return [[end[0] - 3, end[1] - 11], end];
  const y = (yOf(placed.row) + yOf(placed.row - down)) / 2 + down * (3 - track * TRACK_GAP);
  return [start, [from.x + SLANT - 4, y], [end[0] - 5, y], end];
}

export function Arrow({ placed, yOf }: PlacedProps): ReactNode {
  const { arrow, mark } = placed;
  if (!arrow || !mark.arrow) return null;
  const color = mark.arrow.lost ? OUTCOMES.lost.svg.text : mark.strong ? INK : STRONG;
  return (
    <ArrowLine
      points={routeOf({ placed, yOf }, arrow)}
      color={color}
      bold={mark.strong}
      dashed={mark.arrow.kind === 'answer'}
      head={placed.row !== NETWORK_ROW}
    />
  );
}

interface ArrowLineProps {
  points: Point[];
  color: string;
  bold: boolean;
  dashed: boolean;
  head: boolean;
}

export function ArrowLine({ points, color, bold, dashed, head }: ArrowLineProps): ReactNode {
  const [[x0, y0] = [0, 0], [x1, y1] = [0, 0]] = points.slice(-2);
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const shaftEnd = head ? [x1 - 4 * Math.cos(angle), y1 - 4 * Math.sin(angle)] : [x1, y1];
  return (
    <>
      <polyline
        points={[...points.slice(0, -1), shaftEnd].join(' ')}
        fill="none"
        stroke={color}
        strokeWidth={bold ? 1.75 : 1}
        strokeDasharray={dashed ? '4 3' : undefined}
        strokeLinejoin="round"
      />
      {head && (
        <path
          d={bold ? 'M0 0L-8 -3.8V3.8Z' : 'M0 0L-6 -2.8V2.8Z'}
          transform={`translate(${x1} ${y1}) rotate(${(angle * 180) / Math.PI})`}
          fill={color}
        />
      )}
    </>
  );
}
