import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import { monoWidth } from './text-width';

export const INK = 'var(--color-ink)';
export const MUTED = 'var(--color-muted)';
export const STRONG = 'var(--color-strong)';
export const HAIRLINE = 'var(--color-hairline)';
export const CARD = 'var(--color-card)';
export const SUNKEN = 'var(--color-sunken)';
export const MONO = 'var(--font-mono)';

export type Paint = (typeof OUTCOMES)['stored']['svg'];

/** For what has no outcome: a fault, a crash, a request that is still under way. */
export const NEUTRAL: Paint = { text: INK, symbol: INK, fill: CARD, stroke: STRONG };

const ICON = 12;
const TEXT = 12;

export interface ChipContent {
  paint: Paint;
  Icon?: LucideIcon;
  text?: string;
  round?: boolean;
}

export function symbol(Icon: LucideIcon, outcome?: OutcomeKind): ChipContent {
  return { Icon, paint: outcome ? OUTCOMES[outcome].svg : NEUTRAL, round: true };
}

export function cell(outcome: OutcomeKind, text: string): ChipContent {
  return { Icon: OUTCOMES[outcome].Icon, paint: OUTCOMES[outcome].svg, text };
}

export function chipWidth({ Icon, text }: ChipContent, height: number): number {
  return text ? Math.max(height, monoWidth(text, TEXT) + (Icon ? ICON + 3 : 0) + 12) : height;
}

interface ChipProps extends ChipContent {
  /** Its centre. */
  x: number;
  y: number;
  height: number;
  outlined?: boolean;
}

/** An outcome's cell in SVG: a symbol, a short name, or both. */
export function Chip({ x, y, height, outlined, ...content }: ChipProps): ReactNode {
  const { paint, Icon, text, round } = content;
  const width = chipWidth(content, height);
  const left = x - width / 2;
  return (
    <>
      <rect
        x={left}
        y={y - height / 2}
        width={width}
        height={height}
        rx={round ? height / 2 : Math.min(6, height / 4)}
        fill={paint.fill}
        stroke={outlined && !paint.dash ? INK : paint.stroke}
        strokeWidth={outlined ? 1.5 : 1}
        strokeDasharray={paint.dash}
      />
      {Icon && (
        <Icon
          x={text ? left + 6 : x - ICON / 2}
          y={y - ICON / 2}
          size={ICON}
          color={paint.symbol}
          strokeWidth={2.5}
        />
      )}
      {text && (
        <text
          x={Icon ? x + (ICON + 3) / 2 : x}
          y={y + 4}
          textAnchor="middle"
          fontFamily={MONO}
          fontSize={TEXT}
          fontWeight={500}
          fill={paint.symbol}
        >
          {text}
        </text>
      )}
    </>
  );
}
