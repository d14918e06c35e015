import { memo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { INK } from '@/components/marks/chip';
import { nameOf, type PictureProps } from '@/components/marks/picture';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Translator } from '@/lib/i18n';
import type { RunView } from '@/lib/view/run-view';
import type { TotalName } from '@/lib/view/totals';
import { SequenceChart } from './sequence-chart';
import { axisEnd } from './ticks';
import { type TotalLine, TotalsChart } from './totals-chart';

const STEP_SLOTS = 100;
/** A young run grows into an axis of this length, so that its first moments do not jump about. */
const SHORTEST_LIVE_AXIS_MS = 4000;
const NO_STEPS = [0, SHORTEST_LIVE_AXIS_MS].map((t) => ({ t, value: 0 }));

export function LiveCharts(props: PictureProps): ReactNode {
  return <Charts {...props} version={props.view?.version} />;
}

/** The view changes in place, so its version is what tells React to draw again. */
const Charts = memo(function Charts({
  version: _,
  ...props
}: PictureProps & { version?: number }): ReactNode {
  const t = useTranslations();
  const { view } = props;
  const live = view?.settled === false;
  const endMs = axisEnd(Math.max(view?.settled ? 1 : SHORTEST_LIVE_AXIS_MS, view?.now ?? 0), live);
  return (
    <div className="grid size-full min-h-0 grid-cols-[1.25fr_1fr_1fr] gap-5">
      <SequenceChart {...props} endMs={endMs} />
      <TotalsChart
        name="retries"
        title={t('charts.retries.title')}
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
  );
});

function stepsOf(view: RunView | null, name: TotalName): TotalLine['steps'] {
  return view?.totals.series(name, view.now, STEP_SLOTS) ?? NO_STEPS;
}

function retriesLine(t: Translator, view: RunView | null): TotalLine {
  const count = view?.totals.value('retries') ?? 0;
  const only = count === 1 ? view?.requests.attempts.findLast(({ batch }) => batch.attempt > 1) : undefined;
  const label = only
    ? t('charts.retries.only', { name: nameOf(only.batch.messages) })
    : t('charts.retries.count', { count });
  return { name: 'retries', steps: stepsOf(view, 'retries'), label, color: INK };
}

const HARM_LINES = [
  { name: 'deduplicated', outcome: 'deduplicated', dash: undefined },
  { name: 'duplicated', outcome: 'duplicated', dash: undefined },
  { name: 'bookedTwice', outcome: 'duplicated', dash: '1 3' },
  { name: 'lost', outcome: 'lost', dash: '4 3' },
  { name: 'neverBooked', outcome: 'lost', dash: '1 3' },
] as const;

function harmLines(t: Translator, view: RunView | null): TotalLine[] {
  const total = (name: TotalName): number => view?.totals.value(name) ?? 0;
  const ledgerDiffers = (ledger: TotalName, log: TotalName): boolean => total(ledger) > total(log);
  const shown = {
    duplicated: true,
    lost: true,
    deduplicated: total('deduplicated') > 0,
    bookedTwice: ledgerDiffers('bookedTwice', 'duplicated'),
    neverBooked: ledgerDiffers('neverBooked', 'lost'),
  };
  return HARM_LINES.filter(({ name }) => shown[name]).map(({ name, outcome, dash }) => ({
    name,
    dash,
    steps: stepsOf(view, name),
    label: t(`charts.harm.${name}`, { count: total(name) }),
    color: OUTCOMES[outcome].svg.text,
    Icon: OUTCOMES[outcome].Icon,
  }));
}
