import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LiveCharts } from '@/components/pictures/charts/live-charts';
import { FlowDiagram } from '@/components/pictures/flow/flow-diagram';
import { memberOf } from '@/components/pictures/group/find-events';
import { GroupPicture } from '@/components/pictures/group/group-picture';
import { ampleHeight, groupPictureHeight } from '@/components/pictures/group/sizes';
import { Card } from '@/components/ui/card';
import { useSize } from '@/components/ui/use-size';
import type { RunView } from '@/lib/core/view/run-view';
import type { PicturesProps } from './pictures';

/** Where the page is too low for more, they scroll before the page does. */
const FEWEST_PARTITIONS = 4;
/** With their cards. */
const HEIGHTS = { charts: 170, flow: 224 };
const CARD_AND_GAP = 30;
/** Narrower than this, the charts and the flow run downwards. */
const LEAST_WIDTH = 640;
/** There the page scrolls anyway, so the group may ask for more than its least height. */
const WHEN_STACKED = 120;

/** The group's picture, and in the overview one more, if the group leaves room for it. `whole` is the run beyond the playhead. */
export function GroupPictures({
  layout,
  chartsLead,
  steps,
  whole,
  ...shown
}: PicturesProps & { whole: RunView | null }): ReactNode {
  const t = useTranslations('lab.pictures');
  const [ref, { width, height }] = useSize();
  const other = chartsLead ? 'charts' : 'flow';
  const spare = whole ? height - ampleHeight(whole) - CARD_AND_GAP - HEIGHTS[other] : -1;
  // The steps that the group's picture numbers would crowd the flow's one lane for the consumer.
  const beforeGroup = steps?.filter(({ event }) => !whole || !memberOf(whole, event));
  return (
    <div
      ref={ref}
      className="relative min-w-0 flex-1"
      style={{
        minHeight:
          groupPictureHeight(whole, FEWEST_PARTITIONS) +
          CARD_AND_GAP +
          (width < LEAST_WIDTH ? WHEN_STACKED : 0),
      }}
    >
      <div className="absolute inset-0 flex flex-col gap-2">
        <Card aria-label={t('group')} className="min-h-0 flex-1 px-4 py-2.5">
          <GroupPicture {...shown} steps={steps} />
        </Card>
        {layout === 'overview' && spare >= 0 && width >= LEAST_WIDTH && (
          <Card aria-label={t(other)} className="px-4 py-2.5" style={{ height: HEIGHTS[other] + spare / 2 }}>
            {chartsLead ? <LiveCharts {...shown} /> : <FlowDiagram {...shown} steps={beforeGroup} />}
          </Card>
        )}
      </div>
    </div>
  );
}
