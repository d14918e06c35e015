import { Cable, Database, Landmark, type LucideIcon, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { HAIRLINE, INK, MUTED, STRONG, SUNKEN } from '@/components/pictures/marks/chip';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { Placed } from './layout';
import type { Lane } from './scene';

export const GUTTER = 108;
export const LANE_ICONS = { producer: Send, network: Cable, broker: Database, consumer: Landmark };

interface LanesProps {
  rows: Lane[][];
  coordinators: number[];
  yOf(row: number): number;
  width: number;
  /** Only the bank has one. */
  balanceEur: number | undefined;
}

export function Lanes({ rows, coordinators, yOf, width, balanceEur }: LanesProps): ReactNode {
  const t = useTranslations();
  const headOf = (lanes: Lane[]): [Icon: LucideIcon, name: string, note?: string | false] => {
    const [lane = 1] = lanes;
    if (lane === 'producer') return [Send, t('flow.producer')];
    if (lane === 'network') return [Cable, t('flow.network'), t('flow.proxy')];
    if (lane === 'consumer')
      return [
        Landmark,
        t('flow.consumer'),
        balanceEur !== undefined && t('common.money', { amount: balanceEur }),
      ];
    if (lanes.length > 1) return [Database, t('flow.brokers'), lanes.join(', ')];
    return [
      Database,
      t('flow.broker', { broker: lane }),
      coordinators.includes(lane) && t('flow.coordinator'),
    ];
  };
  const band = Math.min(42, Math.max(28, yOf(1) - yOf(0) - 18));
  return rows.map((lanes, row) => {
    const [Icon, name, note] = headOf(lanes);
    return (
      <g key={lanes.join()} transform={`translate(0 ${yOf(row)})`}>
        {lanes[0] === 'network' ? (
          <rect y={-band / 2} width={width} height={band} rx={7} fill={SUNKEN} />
        ) : (
          <line x1={GUTTER - 4} x2={width} stroke={HAIRLINE} />
        )}
        <Icon x={8} y={-7} size={14} color={MUTED} />
        <text x={29} y={note ? -2 : 4} fontSize={12} fontWeight={600} fill={INK}>
          {name}
          {note && (
            <tspan x={29} dy={13} fontSize={11} fontWeight={400} fill={MUTED}>
              {note}
            </tspan>
          )}
        </text>
      </g>
    );
  });
}

/** The axis is not to scale, so each tick stands under a mark and gives that mark's own time. */
export function TimeAxis({ placed, y, width }: { placed: Placed[]; y: number; width: number }): ReactNode {
  const t = useTranslations('flow');
  const ticks: { x: number; half: number; ms: number; text: string }[] = [];
  for (const { x, mark } of placed.toSorted((a, b) => Number(isKey(b)) - Number(isKey(a)))) {
    const ms = Math.round(mark.events[0].t);
    const text = t('ms', { ms });
    const half = textWidth(text, 11) / 2;
    // Marks stand in the order of their causes, and with acks=0 success is reported before the request is seen.
    const free = ticks.every(
      (tick) => (tick.x - x) * (tick.ms - ms) > 0 && Math.abs(tick.x - x) > tick.half + half + 20,
    );
    if (free && GUTTER + x + half <= width) ticks.push({ x, half, ms, text });
  }
  return (
    <g transform={`translate(${GUTTER} ${y})`} fontSize={11} fill={MUTED}>
      <line x1={-4} x2={width - GUTTER} stroke={HAIRLINE} />
      <text x={8 - GUTTER} y={15}>
        {t('time')}
      </text>
      {ticks.map(({ x, text }) => (
        <g key={text} transform={`translate(${x} 0)`}>
          <line y2={3} stroke={STRONG} />
          <text y={15} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
    </g>
  );
}

function isKey({ mark }: Placed): boolean {
  return mark.events[0].type === 'request';
}
