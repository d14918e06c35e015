import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { RunView } from '@/lib/core/view/run-view';

const HEADING = 26;
export const GENERATION_ROW = 18;
export const AXIS = 20;
export const TABLE_HEAD = 20;
/** `titled` leaves room for titles above the marks. */
export const LANE = { least: 22, titled: 40, most: 58 };
/** A `roomy` row names its pointers where they stand, and a `low` one in two columns. */
export const ROW = { low: 21, roomy: 42 };
export const LAG = { least: 30, most: 64 };
/** Further partitions scroll. */
const MOST_ASKED_ROWS = 8;
const LEAST_ROWS = 3;

/** Whether the group is what a run is about, by its plan or by what was pressed since. */
export function showsGroup(view: RunView | null): boolean {
  return view !== null && isAboutGroup(view.scenario);
}

/** The harm came to this message on its way into the log, which only the flow shows. */
export function isProducersStory(view: RunView, message: number | null): boolean {
  return message !== null && view.judge.listsOf(message).log.length > 0;
}

export function laneCount({ scenario, group }: RunView): number {
  return Math.max(scenario.consumer?.members ?? 1, ...group.members.spans.keys());
}

function heightOf(lanes: number, rows: number): number {
  return GENERATION_ROW + lanes * LANE.least + AXIS + TABLE_HEAD + rows * ROW.low + 4;
}

/** The least height at which all lanes show, and up to `rows` partitions. */
export function groupPictureHeight(view: RunView | null, rows = MOST_ASKED_ROWS): number {
  return HEADING + (view ? heightOf(laneCount(view), Math.min(rows, view.group.partitions.length)) : 120);
}

export interface Heights {
  lane: number;
  /** 0 if there is no room for it. */
  lag: number;
  row: number;
}

/** Shares out the height below the heading, to what needs it most first. */
export function shareHeight(view: RunView, height: number): Heights {
  const [lanes, partitions] = [laneCount(view), view.group.partitions.length];
  let spare = height - heightOf(lanes, Math.min(partitions, LEAST_ROWS));
  const afford = (wanted: number): boolean => {
    if (wanted > spare) return false;
    spare -= wanted;
    return true;
  };
  const take = (wanted: number): number => {
    const taken = Math.max(0, Math.min(wanted, spare));
    spare -= taken;
    return taken;
  };
  take((Math.min(partitions, MOST_ASKED_ROWS) - Math.min(partitions, LEAST_ROWS)) * ROW.low);
  const isTitled = afford(lanes * (LANE.titled - LANE.least));
  const hasLag = afford(LAG.least);
  const isRoomy = partitions <= MOST_ASKED_ROWS && afford(partitions * (ROW.roomy - ROW.low));
  take((partitions - MOST_ASKED_ROWS) * ROW.low);
  const lane = isTitled ? LANE.titled : LANE.least;
  const lag = hasLag ? LAG.least + take(LAG.most - LAG.least) : 0;
  const more = take(lanes * (isTitled ? LANE.most - LANE.titled : 8));
  return { lane: lane + Math.floor(more / lanes), lag, row: isRoomy ? ROW.roomy : ROW.low };
}

/** As on a phone, or in a column of Compare. */
export function isNarrow(width: number): boolean {
  return width < 480;
}

/** The width of the names at the left. */
export function gutterOf(width: number): number {
  return isNarrow(width) ? 30 : 96;
}
