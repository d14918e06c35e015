import { clsx } from 'clsx';
import { type LucideIcon, Repeat, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { CELL_LOOKS } from '@/components/pictures/log/log-cell';
import { monoWidth } from '@/components/pictures/marks/text-width';
import { OUTCOMES } from '@/components/ui/outcome';
import type { Progress } from '@/lib/core/view/group/progress';
import type { RecordState } from '@/lib/core/view/group/stakes';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';

const GAP = 4;
const MOST_PITCH = 56;
/** So many records beyond the position stay in sight. */
const AHEAD = 2;

/** What would happen has the colour of its outcome, and a symbol of its own. */
const RECORD_LOOKS: Record<RecordState, { Icon?: LucideIcon; box: string }> = {
  unread: { box: 'bg-sunken text-muted' },
  delivered: { box: 'border border-strong bg-card text-ink' },
  inHand: CELL_LOOKS.open,
  booked: CELL_LOOKS.stored,
  bookedAgain: CELL_LOOKS.duplicated,
  ignored: CELL_LOOKS.deduplicated,
  skipped: CELL_LOOKS.lost,
  missed: CELL_LOOKS.lost,
  deadLettered: OUTCOMES.deadLettered,
  marker: CELL_LOOKS.marker,
  hidden: CELL_LOOKS.aborted,
  wouldRepeat: { Icon: Repeat, box: 'border border-duplicated bg-duplicated-fill text-duplicated' },
  wouldBeLost: { Icon: TriangleAlert, box: 'border border-lost bg-card text-lost' },
};
const WOULD_BE_IGNORED = { Icon: Repeat, box: 'border border-deduplicated bg-card text-deduplicated' };

/** What a service has made of a record shows only in the ledger, and there by its message. */
function stateOf(view: RunView, progress: Progress, offset: number): RecordState {
  const { observed, stakes } = view.group;
  const record = progress.log.records[offset];
  if (!observed || !record) return stakes.stateOf(progress, offset);
  if (record.event.type === 'marker') return 'marker';
  const effects = observed.effectsOf(record.message);
  if (effects > 0) return effects > 1 ? 'bookedAgain' : 'booked';
  const { ledger } = view.judge.listsOf(record.message);
  if (ledger.includes('deadLettered')) return 'deadLettered';
  if (view.settled && ledger.includes('lost')) return 'missed';
  return observed.wasDelivered(record.message) ? 'delivered' : 'unread';
}

/** The records that are in sight: `count` of them from `first`. */
export interface RecordWindow {
  first: number;
  count: number;
  pitch: number;
}

/** Around the message in focus once the run is over, and else where the work is. */
export function windowOf(
  view: RunView,
  progress: Progress,
  focus: number | null,
  width: number,
): RecordWindow {
  const least = monoWidth(`m${view.timeline.newestMessage}`, 11) + 15 + GAP;
  const longest = Math.max(1, ...view.group.partitions.map(({ log }) => log.records.length));
  const count = Math.max(1, Math.floor((width - GAP) / least));
  const pitch = Math.min(
    Math.max(MOST_PITCH, least + GAP),
    (width - GAP) / (view.settled ? Math.min(count, longest) : count),
  );
  const { log, position, committed } = progress;
  const own = view.logs.recordsOf('input', focus ?? 0).find(({ event }) => event.partition === log.partition);
  const work = progress
    .inHand()
    .reduce((a, b) => Math.min(a, b + count - 2 * AHEAD), position ?? committed ?? 0);
  const end = own ? own.offset + Math.ceil(count / 2) : work + AHEAD;
  return { first: Math.max(0, Math.min(end, log.records.length) - count), count, pitch };
}

export function edgeOf({ first, pitch }: RecordWindow, offset: number): number {
  return (offset - first) * pitch + GAP / 2;
}

interface RecordCellsProps {
  view: RunView;
  progress: Progress;
  shown: RecordWindow;
  height: number;
  focus: number | null;
  onSelect(message: number): void;
}

/** A partition's records as the group has dealt with them, with a bar at the committed offset and a dotted one at the position. */
export function RecordCells({ view, progress, shown, height, focus, onSelect }: RecordCellsProps): ReactNode {
  const t = useTranslations('group.record');
  const { first, count, pitch } = shown;
  const { log, committed, position } = progress;
  const bar = (offset: number | undefined, look: string): ReactNode =>
    offset !== undefined &&
    offset >= first &&
    offset <= first + count && (
      <span
        className={clsx('absolute -inset-y-px border-ink border-l-2', look)}
        style={{ left: edgeOf(shown, offset) - 1 }}
      />
    );
  return (
    <div className="relative" style={{ height }}>
      {range(0, Math.min(count, log.records.length - first) - 1).map((place) => {
        const message = log.records[first + place]?.message ?? 0;
        const state = stateOf(view, progress, first + place);
        const isHarmless = state === 'wouldRepeat' && view.scenario.consumer?.deduplicate;
        const { Icon, box } = isHarmless ? WOULD_BE_IGNORED : RECORD_LOOKS[state];
        const name = message > 0 ? `m${message}` : '';
        return (
          <button
            key={place}
            type="button"
            tabIndex={-1}
            disabled={message === 0}
            data-state={state}
            title={name ? `${name}: ${t(state)}` : t(state)}
            onClick={() => onSelect(message)}
            style={{ left: place * pitch + GAP, width: pitch - GAP }}
            className={clsx(
              'absolute inset-y-0 flex items-center justify-center gap-px rounded-[5px] font-medium font-mono text-fact',
              box,
              message === focus && 'outline-[1.5px] outline-ink -outline-offset-1',
            )}
          >
            {Icon && <Icon aria-hidden className="size-2.5 shrink-0" strokeWidth={2.75} />}
            {name}
          </button>
        );
      })}
      {bar(committed, 'border-solid')}
      {bar(position, 'border-dotted')}
    </div>
  );
}
