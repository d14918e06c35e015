import { type CSSProperties, type ReactNode, useState } from 'react';
import { FlowDiagram } from '@/components/pictures/flow/flow-diagram';
import { GroupPicture } from '@/components/pictures/group/group-picture';
import { groupPictureHeight } from '@/components/pictures/group/sizes';
import { BrokerMemory } from '@/components/pictures/log/broker-memory';
import { leastPitch } from '@/components/pictures/log/log-cell';
import { PartitionLog } from '@/components/pictures/log/partition-log';
import { cellHeightOf, GUTTER, rowsHeight } from '@/components/pictures/log/partition-rows';
import type { Run } from '@/components/state/run';
import { Card } from '@/components/ui/card';
import { type Size, useSize } from '@/components/ui/use-size';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { logTable } from '@/lib/core/view/log-columns';
import type { RunView } from '@/lib/core/view/run-view';
import type { Step } from '@/lib/features/lessons/types';

/** The pictures' smallest labels have 11 px, and a projector needs 18. */
const LEAST_ZOOM = 18 / 11;
const MOST_ZOOM = 1.9;
const MEMORY = { width: 215, height: 165, gap: 12 };
const HEADING = 30;
const NOTES = 36;
/** Room for a scroll bar, without which the log takes its low cells. */
const SLACK = 12;

const PICTURES = { log: PartitionLog, memory: PartitionLog, flow: FlowDiagram, group: GroupPicture };

/** The least room in which the log is whole at the Lab's size. */
function logSize(view: RunView): Size {
  const { partitions, unplaced } = logTable(view);
  const density = partitions.length > 1 ? 'low' : 'roomy';
  const cells = Math.max(...partitions.map(({ count }) => count)) * leastPitch(view, cellHeightOf(density));
  const notes = view.replicas.troubled || unplaced.length > 0 ? NOTES : 0;
  return { width: GUTTER + cells + SLACK, height: HEADING + rowsHeight(view, density) + notes + SLACK };
}

function leastSize(view: RunView | null, picture: Step['picture'], box: Size): Size {
  if (picture === 'group') return { width: box.width / LEAST_ZOOM, height: groupPictureHeight(view) };
  // The flow drops neighbouring messages to fit its width, so it is given no more than keeps its labels legible.
  if (!view || picture === 'flow')
    return { width: box.width / LEAST_ZOOM, height: view?.scenario.consumer ? 204 : 180 };
  const log = logSize(view);
  if (picture === 'log') return log;
  return { width: log.width + MEMORY.gap + MEMORY.width, height: Math.max(log.height, MEMORY.height) };
}

/** The picture in which a run is watched. */
export function livePictureOf(scenario: Scenario | undefined): Step['picture'] {
  return scenario && isAboutGroup(scenario) ? 'group' : 'flow';
}

interface PictureProps {
  run: Run | undefined;
  picture: Step['picture'];
  /** Followed once the run has settled; null for its first anomaly. */
  message: number | null;
}

/** One of the Lab's pictures. On a stage it is zoomed as far as its box allows. */
export function RunPicture({ run, picture, message }: PictureProps): ReactNode {
  const [selected, onSelect] = useState<number | null>(null);
  const [ref, box] = useSize();
  const view = run?.view ?? null;
  const props = { view, onSelect, selected: selected ?? (view?.settled ? message : null) };
  const { width, height } = leastSize(view, picture, box);
  const zoom = Math.max(1, Math.min(box.width / width || 1, box.height / height, MOST_ZOOM));
  const Picture = PICTURES[picture];
  const overTime = Picture !== PartitionLog;
  return (
    <Card className="p-3 text-body stage:min-h-[270px] stage:flex-1 stage:px-4 stage:py-2">
      <div ref={ref} className="flex flex-col justify-center stage:h-full">
        <div
          style={
            {
              '--zoom': zoom,
              '--tallest': overTime ? 'none' : `${height}px`,
              gap: MEMORY.gap,
            } as CSSProperties
          }
          className="flex flex-col stage:h-full stage:max-h-(--tallest) stage:flex-row stage:[zoom:var(--zoom)]"
        >
          <div
            style={{ minHeight: height + (overTime ? 60 : SLACK) }}
            className="grid min-w-0 grid-cols-1 stage:h-full stage:min-h-0! stage:flex-1 stage:grid-rows-1 stage:[&_svg[aria-label]]:max-w-full"
          >
            <Picture {...props} />
          </div>
          {picture === 'memory' && (
            <div style={{ width: MEMORY.width, height: MEMORY.height }} className="stage:h-full!">
              <BrokerMemory {...props} />
            </div>
          )}
        </div>
      </div>
    </Card>
  );
}
