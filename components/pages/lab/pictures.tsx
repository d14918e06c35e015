import { clsx } from 'clsx';
import { ChartLine, LayoutPanelTop, Rows3, Waypoints } from 'lucide-react';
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

const LAYOUTS = { overview: LayoutPanelTop, charts: ChartLine, flow: Waypoints, log: Rows3 };

export type Layout = keyof typeof LAYOUTS;

interface LayoutSwitchProps {
  layout: Layout;
  onChange(layout: Layout): void;
}

export const LayoutSwitch = memo(function LayoutSwitch({ layout, onChange }: LayoutSwitchProps): ReactNode {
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
      options={Object.keys(LAYOUTS) as Layout[]}
      labelOf={labelOf}
      onChange={onChange}
      className="ml-auto bg-marker-fill!"
    />
  );
});

interface PicturesProps extends PictureProps {
  steps: StoryStep[] | undefined;
  layout: Layout;
  /** While a stream runs the charts lead; afterwards the flow does, which shows why. */
  chartsLead: boolean;
}

export function Pictures({ layout, chartsLead, steps, ...shown }: PicturesProps): ReactNode {
  const t = useTranslations('lab.pictures');
  const sizes = chartsLead
    ? {
        charts: 'min-h-52 flex-[11]',
        flow: 'min-h-48 flex-[11] short:hidden',
        log: 'min-h-44 flex-[8] short:flex-[7]',
      }
    : {
        charts: 'order-last min-h-36 flex-[7] short:hidden',
        flow: 'min-h-56 flex-[13]',
        log: 'min-h-44 flex-[8]',
      };
  // A card whose content gets a definite height, however the card got its own.
  const frame = (name: keyof typeof sizes, picture: ReactNode): ReactNode =>
    (layout === 'overview' || layout === name) && (
      <Card
        aria-label={t(name)}
        className={clsx('relative', layout === name ? 'min-h-80 flex-1' : sizes[name])}
      >
        <div className="absolute inset-x-4 inset-y-2.5 flex gap-4">{picture}</div>
      </Card>
    );
  // Beside a story the log needs the room, unless the broker's memory is part of that story.
  const recalled = steps?.some(({ kind }) => kind === 'deduplicated' || kind === 'swallowed');
  const logFirst = steps && (recalled ? '@max-[1100px]:hidden' : 'hidden');
  const box = (picture: ReactNode): ReactNode => <div className="min-w-0 flex-1">{picture}</div>;
  return (
    <div className="flex min-w-[640px] flex-1 flex-col gap-2.5 short:gap-2">
      {frame('charts', box(<LiveCharts {...shown} />))}
      {frame('flow', box(<FlowDiagram {...shown} steps={steps} />))}
      {frame(
        'log',
        <>
          {box(<PartitionLog {...shown} />)}
          <div
            className={clsx('w-[270px] shrink-0 border-l pl-4 max-md:hidden', layout !== 'log' && logFirst)}
          >
            <BrokerMemory {...shown} />
          </div>
        </>,
      )}
    </div>
  );
}
