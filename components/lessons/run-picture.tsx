import { type CSSProperties, type ReactNode, useState } from 'react';
import { FlowDiagram } from '@/components/flow/flow-diagram';
import { BrokerMemory } from '@/components/log/broker-memory';
import { PartitionLog } from '@/components/log/partition-log';
import { type Size, useSize } from '@/components/marks/use-size';
import type { Run } from '@/components/run/run-follower';
import { Card } from '@/components/ui/card';
import type { Step } from '@/lib/lessons/types';
import { logTable } from '@/lib/view/log-columns';
import type { RunView } from '@/lib/view/run-view';

const MOST_ZOOM = 1.8;
const MEMORY_WIDTH = 250;

/** About what the picture takes up at the Lab's size. */
function naturalSize(view: RunView | null, picture: Step['picture']): Size {
  if (!view || picture === 'flow') return { width: 770, height: view?.scenario.consumer ? 235 : 205 };
  const counts = logTable(view).partitions.map(({ count }) => count);
  const logWidth = Math.max(620, 260 + 54 * Math.max(...counts));
  return {
    width: picture === 'memory' ? logWidth + MEMORY_WIDTH : logWidth,
    height: counts.length > 1 ? 45 + 76 * counts.length : 180,
  };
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
  const { width, height } = naturalSize(view, picture);
  const zoom = Math.max(1, Math.min(box.width / width, box.height / height, MOST_ZOOM));
  return (
    <Card className="p-3 text-body stage:min-h-0 stage:flex-1 stage:px-5">
      <div ref={ref} className="flex flex-col justify-center stage:h-full">
        <div
          style={
            { '--zoom': zoom, '--tallest': picture === 'flow' ? 'none' : `${height + 10}px` } as CSSProperties
          }
          className="flex flex-col gap-5 stage:h-full stage:max-h-(--tallest) stage:flex-row stage:[zoom:var(--zoom)]"
        >
          <div
            style={{ height: height + 30 }}
            className="min-w-0 stage:h-full! stage:flex-1 stage:[&_svg[aria-label]]:max-w-full"
          >
            {picture === 'flow' ? <FlowDiagram {...props} /> : <PartitionLog {...props} />}
          </div>
          {picture === 'memory' && (
            <div style={{ width: MEMORY_WIDTH }} className="h-[190px] stage:h-full">
              <BrokerMemory {...props} />
            </div>
          )}
        </div>
      </div>
    </Card>
  );
}
