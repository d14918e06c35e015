import { clsx } from 'clsx';
import { memo, type ReactNode, use } from 'react';
import { useTranslations } from 'use-intl';
import { showsGroup } from '@/components/pictures/group/sizes';
import { INK } from '@/components/pictures/marks/chip';
import { nameOf, type PictureProps } from '@/components/pictures/marks/picture';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { RunView } from '@/lib/core/view/run-view';
import type { TotalName } from '@/lib/core/view/totals';
import type { Translator } from '@/lib/i18n';
import { ChartPace } from './folded-waits';
import { LagChart } from './lag-chart';
import { SequenceChart } from './sequence-chart';
import { SHORTEST_LIVE_AXIS_MS, timeAxisEnd } from './ticks';
import { type TotalLine, TotalsChart } from './totals-chart';

const STEP_SLOTS = 100;
const NO_STEPS = [0, SHORTEST_LIVE_AXIS_MS].map((t) => ({ t, value: 0 }));

type ChartsProps = PictureProps & {
  /** It has the height for two rows. */
  isTall?: boolean;
};

export function LiveCharts(props: ChartsProps): ReactNode {
  return <Charts {...props} version={props.view?.version} />;
}

/** The view changes in place, so its version is what tells React to draw again. */
const Charts = memo(function Charts(props: ChartsProps & { version?: number }): ReactNode {
  const t = useTranslations();
  const { view } = props;
  const live = view?.settled === false;
  const unfolded = use(ChartPace);
  const pace = view?.pace ?? unfolded;
  const endMs = timeAxisEnd(view);
  const hasLag = showsGroup(view);
  return (
    <ChartPace value={pace}>
      <div
        className={clsx(
          'grid size-full min-h-0 auto-rows-fr gap-x-5 gap-y-2',
          hasLag ? (props.isTall ? 'sm:grid-cols-2' : 'sm:grid-cols-4') : 'sm:grid-cols-[1.25fr_1fr_1fr]',
        )}
      >
        {hasLag && <LagChart view={view} />}
        <SequenceChart {...props} endMs={endMs} />
        <TotalsChart
          name="retries"
          title={t(view?.group.observed ? 'serviceRun.rewrites' : 'charts.retries.title')}
          note={t('charts.total')}
          endMs={endMs}
          live={live}
          lines={[retriesLine(t, view)]}
        />
        <TotalsChart
          name="harm"
          title={t('charts.harm.title')}
          note={t(live ? 'charts.provisional' : 'charts.total')}
          endMs={endMs}
          live={live}
          lines={harmLines(t, view)}
        />
      </div>
    </ChartPace>
  );
});

function stepsOf(view: RunView | null, name: TotalName): TotalLine['steps'] {
  return view?.totals.series(name, view.now, STEP_SLOTS, view.pace) ?? NO_STEPS;
}

function retriesLine(t: Translator, view: RunView | null): TotalLine {
  const count = view?.totals.value('retries') ?? 0;
  // A service's second write of a message may as well be its successor's first.
  if (view?.group.observed)
    return {
      name: 'retries',
      steps: stepsOf(view, 'retries'),
      label: t('group.lag.value', { count }),
      color: INK,
    };
  const only = count === 1 ? view?.requests.attempts.findLast(({ batch }) => batch.attempt > 1) : undefined;
  const label = only
    ? t('charts.retries.only', { name: nameOf(only.batch.messages) })
    : t('charts.retries.count', { count });
  return { name: 'retries', steps: stepsOf(view, 'retries'), label, color: INK };
}

function harmLines(t: Translator, view: RunView | null): TotalLine[] {
  const total = (name: TotalName): number => view?.totals.value(name) ?? 0;
  const line = (name: Exclude<TotalName, 'retries'>, outcome: OutcomeKind, dash?: string): TotalLine => {
    const { svg, Icon } = OUTCOMES[outcome];
    const label = t(`charts.harm.${name}`, { count: total(name) });
    return { name, dash, steps: stepsOf(view, name), label, color: svg.text, Icon };
  };
  const service = view?.judge.ownClient?.service;
  // A service's input is acklab's own work, and of the rest only what was looked at has a line.
  if (service?.input) {
    const showsOutput = (name: TotalName): boolean => service.output && (!service.ledger || total(name) > 0);
    return [
      service.ledger && line('bookedTwice', 'duplicated'),
      showsOutput('outputTwice') && line('outputTwice', 'duplicated', '1 3'),
      service.ledger && line('neverBooked', 'lost', '4 3'),
      showsOutput('notInOutput') && line('notInOutput', 'lost', '1 3'),
    ].filter((shown) => shown !== false);
  }
  // The ledger gets a line only where it fared worse than the log.
  return [
    total('deduplicated') > 0 && line('deduplicated', 'deduplicated'),
    line('duplicated', 'duplicated'),
    total('bookedTwice') > total('duplicated') && line('bookedTwice', 'duplicated', '1 3'),
    line('lost', 'lost', '4 3'),
    total('neverBooked') > total('lost') && line('neverBooked', 'lost', '1 3'),
  ].filter((shown) => shown !== false);
}
