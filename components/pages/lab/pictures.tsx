import { clsx } from 'clsx';
import { ChartLine, LayoutPanelTop, Rows3, Users, Waypoints } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LiveCharts } from '@/components/pictures/charts/live-charts';
import { FlowDiagram } from '@/components/pictures/flow/flow-diagram';
import { BrokerMemory } from '@/components/pictures/log/broker-memory';
import { PartitionLog } from '@/components/pictures/log/partition-log';
import type { PictureProps } from '@/components/pictures/marks/picture';
import { Card } from '@/components/ui/card';
import { Segmented } from '@/components/ui/segmented';
import type { StoryStep } from '@/lib/explain/story/story';

const LAYOUTS = { overview: LayoutPanelTop, group: Users, charts: ChartLine, flow: Waypoints, log: Rows3 };

export type Layout = keyof typeof LAYOUTS;

interface LayoutSwitchProps {
  layout: Layout;
  hasGroup: boolean;
  onChange(layout: Layout): void;
}

export const LayoutSwitch = memo(function LayoutSwitch({
  layout,
  hasGroup,
  onChange,
}: LayoutSwitchProps): ReactNode {
  const t = useTranslations('lab.pictures');
  const labelOf = (value: Layout): ReactNode => {
    const Icon = LAYOUTS[value];
    return (
      <span title={t(value)}>
        <Icon role="img" aria-label={t(value)} className="size-3.5" />
      </span>
    );
  };
  return (
    <Segmented
      label={t('label')}
      value={layout}
      options={(Object.keys(LAYOUTS) as Layout[]).filter((name) => hasGroup || name !== 'group')}
      labelOf={labelOf}
      onChange={onChange}
      className="ml-auto bg-marker-fill!"
    />
  );
});

export interface PicturesProps extends PictureProps {
  steps: StoryStep[] | undefined;
  layout: Layout;
  /** While a stream runs the charts lead; afterwards the flow does, which shows why. */
  chartsLead: boolean;
}

export function Pictures({ layout, chartsLead, steps, ...shown }: PicturesProps): ReactNode {
  const t = useTranslations('lab.pictures');
  const sizes = chartsLead
    ? { charts: 'flex-[11]', flow: 'flex-[11] short:hidden', log: 'flex-[8] short:flex-[7]' }
    : { charts: 'order-last flex-[7] short:hidden', flow: 'flex-[13]', log: 'flex-[8]' };
  const least = chartsLead
    ? { charts: 'min-h-[186px]', flow: 'min-h-[170px]', log: 'min-h-[154px]' }
    : { charts: 'min-h-[122px]', flow: 'min-h-[202px]', log: 'min-h-[154px]' };
  // A grid gives its content a definite height, and still grows if that asks for more.
  const frame = (name: keyof typeof sizes, picture: ReactNode, columns = 'grid-cols-1'): ReactNode =>
    (layout === 'overview' || layout === name) && (
      <Card
        aria-label={t(name)}
        className={clsx('grid grid-cols-1 px-4 py-2.5', layout === name ? 'flex-1' : sizes[name])}
      >
        <div className={clsx('grid gap-4', columns, layout === name ? 'min-h-[298px]' : least[name])}>
          {picture}
        </div>
      </Card>
    );
  // Beside a story the log needs the room, unless the broker's memory is part of that story.
  const recalled = steps?.some(({ kind }) => kind === 'deduplicated' || kind === 'swallowed');
  const logFirst = steps && (recalled ? '@max-[1100px]:hidden' : 'hidden');
  const filling = (picture: ReactNode, className?: string): ReactNode => (
    <div className={clsx('relative', className)}>
      <div className="absolute inset-0">{picture}</div>
    </div>
  );
  const alone = layout === 'log';
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-2.5 short:gap-2">
      {frame('charts', filling(<LiveCharts {...shown} isTall={layout === 'charts'} />, 'max-sm:h-[450px]'))}
      {frame('flow', <FlowDiagram {...shown} steps={steps} />)}
      {frame(
        'log',
        <>
          <PartitionLog {...shown} />
          <div
            className={clsx(
              'grid',
              alone ? 'h-48 border-t pt-3' : ['w-[270px] border-l pl-4 @max-[800px]:hidden', logFirst],
            )}
          >
            {filling(<BrokerMemory {...shown} />, 'max-w-sm')}
          </div>
        </>,
        alone ? 'grid-cols-1 grid-rows-[1fr_auto]' : 'grid-flow-col grid-cols-1',
      )}
    </div>
  );
}
