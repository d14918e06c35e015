import { type ReactNode, use } from 'react';
import { useTranslations } from 'use-intl';
import { INK } from '@/components/pictures/marks/chip';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { ChartPace } from './folded-waits';
import { timeAxisEnd } from './ticks';
import { TotalsChart } from './totals-chart';

const SLOTS = 100;

/** How far the group's committed offsets are behind the log, over time. */
export function LagChart({ view }: { view: RunView | null }): ReactNode {
  const t = useTranslations('group.lag');
  const unfolded = use(ChartPace);
  const { pace = unfolded, now = 0 } = view ?? {};
  const lag = view?.group.lag;
  const edges = range(0, SLOTS).map((slot) => pace.timeAt((pace.shownAt(now) * slot) / SLOTS));
  const value = lag?.value ?? 0;
  const steps = [...(lag?.series('t', edges) ?? [{ t: 0, value }]), { t: now, value }];
  return (
    <ChartPace value={pace}>
      <TotalsChart
        name="lag"
        title={t('title')}
        note={t('note')}
        endMs={timeAxisEnd(view)}
        live={view?.settled === false}
        lines={[{ name: 'lag', steps, label: t('now', { count: value }), color: INK }]}
      />
    </ChartPace>
  );
}
