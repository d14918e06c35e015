import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { HAIRLINE, INK, MONO, MUTED, STRONG, SUNKEN } from '@/components/pictures/marks/chip';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import type { Composition } from './compose';
import type { Placed } from './layout';
import type { Scale } from './scale';

const LAG_SLOT = 3;
/** So that a lag of one, which every message causes, stays a ripple. */
const LEAST_LAG_SCALE = 6;
const TICK_DISTANCE = 110;

/** A generation's line or a folded wait's column, through all lanes. */
export function GroupMark({
  placed: { mark, x, right },
  bottom,
}: {
  placed: Placed;
  bottom: number;
}): ReactNode {
  const isWait = mark.kind === 'wait';
  return (
    <g data-generation={isWait ? undefined : mark.text} data-fold={isWait || undefined}>
      <title>{mark.hint}</title>
      {isWait && <rect x={x} width={right - x} height={bottom} rx={4} fill={SUNKEN} />}
      {!isWait && <line x1={x} x2={x} y1={2} y2={bottom} stroke={STRONG} strokeOpacity={0.55} />}
      <text
        x={x + 5}
        y={12}
        fontSize={11}
        {...(isWait ? { fill: MUTED } : { fill: INK, fontFamily: MONO, fontWeight: 600 })}
      >
        {mark.text}
      </text>
    </g>
  );
}

interface AlongTimeProps {
  view: RunView;
  composition: Composition;
  scale: Scale;
  width: number;
}

/** The lag on the lanes' own axis, so that each rise stands under its cause. Its floor is at y = 0. */
export function LagArea({
  view,
  composition,
  scale,
  width,
  height,
}: AlongTimeProps & { height: number }): ReactNode {
  const edges = range(0, Math.ceil(width / LAG_SLOT)).map((slot) => scale.indexAt(slot * LAG_SLOT));
  const { lag } = view.group;
  const steps = lag.series('index', [composition.first, ...edges.slice(1), composition.last]);
  const yOf = (value: number): string => ((-height * value) / Math.max(LEAST_LAG_SCALE, lag.peak)).toFixed(1);
  const corners = steps.map(({ index, value }) => `H${scale.xOf(index).toFixed(1)}V${yOf(value)}`);
  const line = `M0 ${yOf(steps[0]?.value ?? 0)}${corners.join('')}H${width}`;
  return (
    <g data-lag={lag.value}>
      <path d={`${line}V0H0z`} fill={STRONG} fillOpacity={0.18} />
      <path d={line} fill="none" stroke={MUTED} strokeWidth={1.25} strokeLinejoin="round" />
    </g>
  );
}

/** The axis is not to scale, so each tick gives the time of the event that it stands under. */
export function TimeAxis({ view, composition, scale, width }: AlongTimeProps): ReactNode {
  const t = useTranslations();
  const { placed, first, last, isCut } = composition;
  const indexes = [
    ...placed.flatMap(({ mark }) =>
      mark.kind === 'generation' || (mark.kind === 'event' && !mark.routine) ? mark.index : [],
    ),
    ...range(0, Math.floor(width / TICK_DISTANCE)).map((step) =>
      Math.round(scale.indexAt(step * TICK_DISTANCE)),
    ),
  ];
  const ticks: { x: number; right: number; text: string }[] = [];
  for (const index of [first, ...indexes]) {
    const ms = view.timeline.events[Math.min(index, last)]?.t ?? 0;
    const time =
      ms < 10_000
        ? t('flow.ms', { ms: Math.round(ms) })
        : t('charts.seconds', { seconds: Math.round(ms / 100) / 10 });
    const text = isCut && index === first ? `… ${time}` : time;
    const x = scale.xOf(index);
    const right = x + textWidth(text, 11);
    const isFree = ticks.every(
      (tick) => !tick.text.endsWith(time) && (x > tick.right + 24 || right + 24 < tick.x),
    );
    if (isFree && right <= width) ticks.push({ x, right, text });
  }
  return (
    <g fontSize={11} fill={MUTED}>
      <line x2={width} stroke={HAIRLINE} />
      {ticks.map(({ x, text }) => (
        <g key={text} transform={`translate(${x} 0)`}>
          <line y2={4} stroke={STRONG} />
          <text y={15}>{text}</text>
        </g>
      ))}
    </g>
  );
}
