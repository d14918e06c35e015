import { chipWidth } from '@/components/pictures/marks/chip';
import { DETAIL_SIZE, isErrorName, TITLE_SIZE } from '@/components/pictures/marks/lettering';
import { BADGE } from '@/components/pictures/marks/step-badges';
import { monoWidth, textWidth } from '@/components/pictures/marks/text-width';
import { firstIndex } from '@/lib/collections';
import type { RunView } from '@/lib/core/view/run-view';
import type { Mark, Stretch } from './collect';
import type { TitleRows } from './sizes';

export const CHIP_HEIGHT = 18;
export const TICK_PITCH = 7;
const GAP = 3;
/** So many of a lane's bookings always have room between two of its marks. */
const RESERVED_TICKS = 3;
const LEAST_REBALANCE = 10;

export type Side = 'above' | 'below' | 'beside';

export interface Placed {
  mark: Mark;
  /** Its moment, which is its left edge. */
  x: number;
  /** Where it ends on its lane, with its label if that stands beside it. */
  right: number;
  bodyWidth: number;
  /** Where its numbers and its title begin. */
  labelX: number;
  side: Side;
}

export interface Layout {
  placed: Placed[];
  width: number;
}

export function countBetween(indexes: number[], after: number, before: number): number {
  return Math.max(
    0,
    firstIndex(indexes, (index) => index >= before) - firstIndex(indexes, (index) => index > after),
  );
}

function bodyWidthOf({ shape, text, kind }: Mark): number {
  if (shape) return chipWidth(shape, CHIP_HEIGHT);
  return text ? (kind === 'wait' ? textWidth : monoWidth)(text, DETAIL_SIZE) + 10 : 0;
}

function labelWidthOf({ title, detail, steps = [] }: Mark): number {
  const detailWidth = detail ? (isErrorName(detail) ? monoWidth : textWidth)(detail, DETAIL_SIZE) + 5 : 0;
  return steps.length * BADGE + (title ? textWidth(title, TITLE_SIZE) + detailWidth : 0);
}

/** What does not depend on the room: measured once, for all the tries that it takes to fill that. */
interface Measured {
  mark: Mark;
  bodyWidth: number;
  labelWidth: number;
  /** For the routine work on its lane since the last mark there. */
  reserved: number;
  /** Its share of any spare room before it. */
  weight: number;
}

function measure(view: RunView, marks: Mark[], stretch: Stretch): Measured[] {
  const { history, members } = view.group;
  const routines = [...members.spans.keys()].map((member) => history.routineOf(member));
  const timeOf = (index: number): number =>
    view.pace.shownAt(view.timeline.events[Math.ceil(index)]?.t ?? view.now);
  const lastInLane = new Map<number, number>();
  const ends = [...members.spans.keys()].map(
    (member): Mark => ({ index: stretch.last + 1, member, kind: 'span' }),
  );
  return [...marks, ...ends].map((mark, place, all) => {
    const { index, member } = mark;
    const since = all[place - 1]?.index ?? stretch.first;
    const { bookings, commits } = history.routineOf(member);
    const own = [bookings, commits].map((work) =>
      countBetween(work, lastInLane.get(member) ?? stretch.first, index),
    );
    const work = Math.max(0, ...routines.map((routine) => countBetween(routine.bookings, since, index)));
    lastInLane.set(member, index);
    return {
      mark,
      bodyWidth: bodyWidthOf(mark),
      labelWidth: labelWidthOf(mark),
      reserved: Math.min(RESERVED_TICKS, Math.max(...own)) * TICK_PITCH,
      weight: Math.log1p(Math.max(0, timeOf(index) - timeOf(since)) / 20) + 1.5 * Math.sqrt(work),
    };
  });
}

function place(measured: Measured[], titleRows: TitleRows, stretch: number): Placed[] {
  const edges: number[] = [];
  const labelEdges: Record<Side, number[]> = { above: [], below: [], beside: [] };
  let now = 0;
  return measured.map(({ mark, bodyWidth, labelWidth, reserved, weight }) => {
    const { member, kind, span } = mark;
    const earliest = Math.max(
      now + stretch * weight,
      (edges[member] ?? 0) + reserved,
      ...(kind === 'wait' ? edges.filter(Boolean) : []),
    );
    // A title may begin a little after its mark.
    const leftmost = (side: Side): number =>
      Math.max(earliest, (labelEdges[side][member] ?? 0) - bodyWidth / 3);
    const isBelow = titleRows === 2 && leftmost('below') < leftmost('above');
    const side = titleRows === 0 || labelWidth === 0 ? 'beside' : isBelow ? 'below' : 'above';
    const x = leftmost(side);
    const labelX = side === 'beside' ? x + bodyWidth + GAP : Math.max(x, labelEdges[side][member] ?? 0);
    const right = side === 'beside' && labelWidth > 0 ? labelX + labelWidth : x + bodyWidth;
    if (side !== 'beside') labelEdges[side][member] = labelX + labelWidth + 3 * GAP;
    const least = mark.room ?? (span?.standing === 'joining' ? LEAST_REBALANCE : 0);
    edges[member] = Math.max(right + (kind === 'event' ? GAP : 0), x + least);
    now = kind === 'wait' ? right + GAP : x;
    return { mark, x, right, bodyWidth, labelX, side };
  });
}

/**
 * Places the marks from left to right in the order of time, each as far left as it can stand clear of all before it
 * on its lane. What is left of `room` goes to the long pauses and to the stretches with much work.
 */
export function layOut(
  view: RunView,
  marks: Mark[],
  stretch: Stretch,
  titleRows: TitleRows,
  room = 0,
): Layout {
  const measured = measure(view, marks, stretch);
  const widthOf = (placed: Placed[]): number =>
    Math.max(
      0,
      ...placed.map(({ right, labelX }, at) => Math.max(right, labelX + (measured[at]?.labelWidth ?? 0))),
    );
  let [fitting, tooMuch] = [0, room];
  while (tooMuch - fitting > 0.02) {
    const middle = (fitting + tooMuch) / 2;
    if (widthOf(place(measured, titleRows, middle)) <= room) fitting = middle;
    else tooMuch = middle;
  }
  const placed = place(measured, titleRows, fitting);
  return { placed: placed.slice(0, marks.length), width: widthOf(placed) };
}
