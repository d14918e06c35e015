import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CARD, HAIRLINE, INK, MUTED, STRONG } from '@/components/pictures/marks/chip';
import { textWidth } from '@/components/pictures/marks/text-width';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Routine } from '@/lib/core/view/group/history';
import type { Span } from '@/lib/core/view/group/members';
import type { Stretch } from './collect';
import { CHIP_HEIGHT, countBetween, type Placed } from './layout';
import type { Scale } from './scale';
import { gapsOf, type Tick, ticksOf } from './ticks';

export const BAND = 20;

export const BAND_LOOKS = {
  owning: { fill: 'var(--color-marker-fill)' },
  idle: { fill: CARD, stroke: HAIRLINE },
  joining: { fill: CARD, stroke: STRONG, strokeDasharray: '3 2' },
  frozen: { fill: CARD, stroke: STRONG, strokeDasharray: '1 2' },
};

export function bookingDots(xs: number[], y: number): string {
  return xs.map((x) => `M${x - 2.5} ${y}a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0`).join('');
}

export function commitWedges(xs: number[], y: number): string {
  return xs.map((x) => `M${x - 3} ${y}h6l-3 -5z`).join('');
}

function Band({ span, left, right }: { span: Span; left: number; right: number }): ReactNode {
  const { standing, partitions } = span;
  if (standing === 'absent' || right - left < 1) return null;
  if (standing === 'outside') return <line x1={left} x2={right} stroke={STRONG} />;
  const owns = partitions.length > 0;
  const look = BAND_LOOKS[standing === 'assigned' ? (owns ? 'owning' : 'idle') : standing];
  // A frozen member still owns, and so does a cooperative one while it rebalances.
  const fill = owns ? BAND_LOOKS.owning.fill : look.fill;
  return (
    <rect
      data-standing={standing}
      x={left}
      y={-BAND / 2}
      width={right - left - 1}
      height={BAND}
      rx={4}
      {...look}
      fill={fill}
    />
  );
}

/** A span that an event begins does so under the middle of that event's symbol. */
function startOf(placed: Placed | undefined): number | undefined {
  return placed && placed.x + (placed.mark.shape ? CHIP_HEIGHT / 2 : 0);
}

interface MemberLaneProps {
  /** The marks of this lane. */
  lane: Placed[];
  routine: Routine;
  stretch: Stretch;
  scale: Scale;
  width: number;
  /** Its dots are deliveries, which say nothing of a booking. */
  isObserved: boolean;
}

/** What lies under a lane's marks: how the member stands in the group, and its routine work. Its middle is at y = 0. */
export function MemberLane({ lane, routine, stretch, scale, width, isObserved }: MemberLaneProps): ReactNode {
  const t = useTranslations();
  const gaps = gapsOf(lane, stretch, width);
  const bookings = ticksOf(routine.bookings, gaps, scale);
  const commits = ticksOf(routine.commits, gaps, scale);
  const holds = (indexes: number[], { first, last }: Tick): boolean =>
    countBetween(indexes, first - 1, last + 1) > 0;
  const outcomeOf = (tick: Tick): keyof typeof OUTCOMES =>
    holds(routine.bookedAgain, tick)
      ? 'duplicated'
      : holds(routine.ignored, tick)
        ? 'deduplicated'
        : 'stored';
  const starts = lane.filter(({ mark }) => mark.span);
  return (
    <>
      <line x2={width} stroke={HAIRLINE} strokeDasharray="1 3" />
      {starts.map((start, place) => {
        const {
          x,
          mark: { span, word },
        } = start;
        if (!span) return null;
        const right = startOf(starts[place + 1]) ?? width;
        const needed = textWidth(word ?? '', 11) + 8;
        const free = gaps.find(
          (gap) =>
            gap.left >= x &&
            gap.right <= right &&
            gap.right - gap.left >= needed &&
            ![...bookings, ...commits].some((tick) => tick.x > gap.left && tick.x < gap.right),
        );
        const owned = span.partitions.map((partition) => t('log.shortPartition.input', { partition }));
        return (
          <g key={span.index}>
            <title>{[t(`group.standing.${span.standing}`), ...owned].join(' ')}</title>
            <Band span={span} left={startOf(start) ?? x} right={right} />
            {word && free && (
              <text x={(free.left + free.right) / 2} y={4} textAnchor="middle" fontSize={11} fill={MUTED}>
                {word}
              </text>
            )}
          </g>
        );
      })}
      {(['stored', 'duplicated', 'deduplicated'] as const).map((outcome) => {
        const xs = bookings.filter((tick) => outcomeOf(tick) === outcome).map(({ x }) => x);
        const { text, fill } = OUTCOMES[outcome].svg;
        // Only a plain booking is a solid dot, so that colour is not all that tells them apart.
        const paint = outcome === 'stored' ? { fill: isObserved ? MUTED : text } : { fill, stroke: text };
        return (
          xs.length > 0 && <path key={outcome} data-bookings={outcome} d={bookingDots(xs, -2)} {...paint} />
        );
      })}
      <path
        d={commitWedges(
          commits.map(({ x }) => x),
          BAND / 2,
        )}
        fill={INK}
      />
    </>
  );
}
