import { memo, type ReactNode } from 'react';
import { CartesianGrid, XAxis, YAxis } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import { HAIRLINE, MUTED } from '@/components/pictures/marks/chip';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { Size } from '@/components/ui/use-size';
import type { Pace } from '@/lib/core/view/pace';
import { roundTicks, timeTicks } from './ticks';

/** With a width, Recharts measures each label in the page, to see whether it must wrap. */
const TICK = { fontSize: 11, fill: MUTED, width: 0 };
/** Recharts is given no data, and then draws an axis only with `allowDataOverflow`. */
const AXIS = {
  type: 'number',
  allowDataOverflow: true,
  interval: 0,
  tick: TICK,
  axisLine: false,
  tickLine: false,
} as const;

/** The pace changes in place, so the number of its `folds` is what tells React to draw again. */
type AxesProps = Size & { endMs: number; top: number; pace: Pace; folds: number };

/** These take Recharts most of its time, so they are drawn only when an end moves. */
export const Axes = memo(function Axes({ width, height, endMs, top, pace }: AxesProps): ReactNode {
  const t = useTranslations('charts');
  const format = useFormatter();
  const timeText = (shown: number): string => {
    const ms = pace.timeAt(shown);
    if (ms === 0) return '0';
    // The end of a fold is no round time.
    return t('seconds', { seconds: pace.waits.length > 0 ? Math.round(ms / 100) / 10 : ms / 1000 });
  };
  return (
    <>
      <CartesianGrid vertical={false} stroke={HAIRLINE} syncWithTicks />
      <XAxis
        {...AXIS}
        dataKey="t"
        domain={[0, endMs]}
        ticks={timeTicks(pace, endMs, Math.floor(width / 64))}
        tickFormatter={timeText}
        height={22}
        tickMargin={3}
        padding={{ left: 6 }}
      />
      <YAxis
        {...AXIS}
        domain={[0, top]}
        ticks={roundTicks(top, Math.max(4, Math.floor(height / 36)))}
        tickFormatter={(value: number) => format.number(value)}
        width={Math.max(22, textWidth(format.number(top), TICK.fontSize) + 8)}
        tickSize={2}
        padding={{ top: 2, bottom: 2 }}
      />
    </>
  );
});
