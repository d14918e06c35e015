import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CARD, Chip, INK, MONO } from '@/components/pictures/marks/chip';
import { DETAIL_SIZE, Detail, TITLE_SIZE } from '@/components/pictures/marks/lettering';
import { Selectable } from '@/components/pictures/marks/selectable';
import { BADGE, StepBadges } from '@/components/pictures/marks/step-badges';
import { OUTCOMES } from '@/components/ui/outcome';
import { CHIP_HEIGHT, type Placed, type Side } from './layout';

const LABEL_Y: Record<Side, number> = { above: -20, below: 20, beside: 0 };

interface LaneMarkProps {
  placed: Placed;
  focus: number | null;
  onSelect?(message: number): void;
}

/** One mark with its label, on a lane whose middle is at y = 0. */
export function LaneMark({ placed, focus, onSelect }: LaneMarkProps): ReactNode {
  const t = useTranslations();
  const { mark, x, right, bodyWidth, labelX, side } = placed;
  const { shape, text, message, title, detail, hint, tone, member, steps = [] } = mark;
  const y = LABEL_Y[side];
  const label = [t('flow.select', { message: message ?? 0 }), t('group.member', { member }), hint];
  return (
    <>
      {hint && <title>{hint}</title>}
      {side === 'beside' && title && (
        <rect x={x + 4} y={-8} width={right - x - 4} height={16} rx={4} fill={CARD} />
      )}
      {shape && (
        <Selectable
          label={label.filter(Boolean).join(', ')}
          onSelect={message && onSelect ? () => onSelect(message) : undefined}
        >
          <Chip
            x={x + bodyWidth / 2}
            y={0}
            height={CHIP_HEIGHT}
            outlined={message === focus && Boolean(shape.text)}
            {...shape}
          />
        </Selectable>
      )}
      {text && (
        <text x={x + 5} y={4} fontFamily={MONO} fontSize={DETAIL_SIZE} fontWeight={600} fill={INK}>
          {text}
        </text>
      )}
      <StepBadges steps={steps} left={labelX} y={y} />
      {title && (
        <text
          x={labelX + steps.length * BADGE}
          y={y + 4}
          fontSize={TITLE_SIZE}
          fontWeight={600}
          stroke={CARD}
          strokeWidth={4}
          paintOrder="stroke"
          fill={tone ? OUTCOMES[tone].svg.text : INK}
        >
          {title}
          {detail && <Detail text={detail} />}
        </text>
      )}
    </>
  );
}
