import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { RunView } from '@/lib/core/view/run-view';

const HEADING = 26;
export const GENERATION_ROW = 18;
export const AXIS = 20;
export const TABLE_HEAD = 20;
/** The heights of a lane without a row for titles, with one above it, and with another below. */
export const LANE = { bare: 22, titled: 41, twiceTitled: 60 };
const LANE_PADDING = 12;
/** A `roomy` row names its pointers where they stand, and a `low` one in two columns. */
export const ROW = { low: 21, roomy: 42 };
export const LAG = { least: 30, most: 80 };
/** Further partitions scroll. */
export const MOST_ASKED_ROWS = 8;
const LEAST_ROWS = 3;

/** Whether the group is what a run is about, by its plan or by what was pressed since. */
export function showsGroup(view: RunView | null): boolean {
  return view !== null && (view.group.observed ? view.hasConsumer : isAboutGroup(view.scenario));
}

/** The harm came to this message on its way into a log, which only the flow shows. */
export function isProducersStory(view: RunView, message: number | null): boolean {
  if (message === null) return false;
  const isWriteHit = view.timeline.of(message, 'fault-fired').some(({ request }) => request !== undefined);
  return view.judge.listsOf(message).log.length > 0 || (view.group.observed !== undefined && isWriteHit);
}

function memberCount({ scenario, group }: RunView): number {
  return Math.max(scenario.consumer?.members ?? 1, ...group.members.spans.keys());
}

/** A service's ledger has a lane below the members, since it does not say which of them booked. */
export function ledgerLane(view: RunView): number | undefined {
  return view.judge.ownClient?.service?.ledger ? memberCount(view) + 1 : undefined;
}

export function laneCount(view: RunView): number {
  return ledgerLane(view) ?? memberCount(view);
}

function heightOf(lanes: number, rows: number): number {
  return GENERATION_ROW + lanes * LANE.bare + AXIS + TABLE_HEAD + rows * ROW.low + 4;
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
  const isTitled = afford(lanes * (LANE.titled - LANE.bare));
  const hasLag = afford(LAG.least);
  const isRoomy = partitions <= MOST_ASKED_ROWS && afford(partitions * (ROW.roomy - ROW.low));
  take((partitions - MOST_ASKED_ROWS) * ROW.low);
  const isTwiceTitled = isTitled && afford(lanes * (LANE.twiceTitled - LANE.titled));
  const lane = isTwiceTitled ? LANE.twiceTitled : isTitled ? LANE.titled : LANE.bare;
  const lag = hasLag ? LAG.least + take(LAG.most - LAG.least) : 0;
  return {
    lane: lane + Math.floor(take(lanes * LANE_PADDING) / lanes),
    lag,
    row: isRoomy ? ROW.roomy : ROW.low,
  };
}

/** The height beyond which the picture gains little. */
export function ampleHeight(view: RunView): number {
  const rows = view.group.partitions.length;
  const more = laneCount(view) * (LANE.twiceTitled - LANE.bare) + rows * (ROW.roomy - ROW.low) + LAG.least;
  return HEADING + heightOf(laneCount(view), rows) + more;
}

export type TitleRows = 0 | 1 | 2;

export function titleRowsOf(laneHeight: number): TitleRows {
  return laneHeight >= LANE.twiceTitled ? 2 : laneHeight >= LANE.titled ? 1 : 0;
}

/** As on a phone, or in a column of Compare. */
export function isNarrow(width: number): boolean {
  return width < 480;
}

/** The width of the names at the left. */
export function gutterOf(width: number): number {
  return isNarrow(width) ? 30 : 96;
}
