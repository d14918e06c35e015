import { chipWidth } from '@/components/pictures/marks/chip';
import { DETAIL_SIZE, isErrorName, TITLE_SIZE } from '@/components/pictures/marks/lettering';
import { BADGE } from '@/components/pictures/marks/step-badges';
import { monoWidth, textWidth } from '@/components/pictures/marks/text-width';
import type { Lane, Mark } from './scene';

export const CHIP_HEIGHT = 24;
/** How far an arrow moves to the right on its way across the network. */
export const SLANT = 22;
const GAP = 5;
const TRACKS = 3;
/** Marks on different lanes may stand above each other, but not if they would then seem simultaneous. */
const LONG_PAUSE_MS = 100;
const PAUSE_GAP = 40;
/** An arrow that would be flatter than this goes round a corner, so that it stays clear of labels. */
const LONGEST_STRAIGHT = 64;

export interface Placed {
  mark: Mark;
  /** The index of its lane. */
  row: number;
  x: number;
  half: number;
  /** Where its badges and text begin and end: above the lane for the producer, else beside the mark. */
  label: { left: number; right: number } | undefined;
  /** Bent arrows that run side by side each have a track of their own, from 0. */
  arrow: { from: Placed; bent: boolean; track: number } | undefined;
  waitsSince: Placed | undefined;
}

function labelWidth({ lane, title, detail, steps, strong }: Mark): number {
  const titleWidth = title ? textWidth(title, TITLE_SIZE) : 0;
  const detailWidth = detail ? (isErrorName(detail) ? monoWidth : textWidth)(detail, DETAIL_SIZE) : 0;
  const text =
    lane === 'producer' && detail ? titleWidth + GAP + detailWidth : Math.max(titleWidth, detailWidth);
  return (strong ? (steps?.length ?? 0) * BADGE : 0) + text;
}

function halfOf({ shape }: Mark): number {
  return typeof shape === 'string' ? 4 : chipWidth(shape, CHIP_HEIGHT) / 2;
}

function rowsBetween(a: number, b: number): number[] {
  return Array.from({ length: Math.max(0, Math.abs(a - b) - 1) }, (_, index) => Math.min(a, b) + 1 + index);
}

/** The longer the pause before a mark, the more of any spare room it gets. */
export function pauseWeight(mark: Mark, previous: Mark | undefined): number {
  const pause = Math.log1p(Math.max(0, mark.events[0].t - (previous ?? mark).events[0].t));
  return mark.arrow ? pause / 6 : pause + (previous && mark.sendsTo !== undefined ? 1 : 0);
}

/**
 * Places the marks from left to right in the order of time, each as far left as it can stand clear of all
 * before it. So nothing collides, whatever the language, and a millisecond is as easy to read as a minute.
 */
export function layOut(
  marks: Mark[],
  rowOf: (lane: Lane) => number,
  stretch: number,
): { placed: Placed[]; width: number } {
  const placed = new Map<Mark, Placed>();
  const edges: number[] = [];
  const lastInRow: (Placed | undefined)[] = [];
  const edge = (row: number): number => edges[row] ?? 0;
  const claim = (row: number, x: number): void => {
    edges[row] = Math.max(edge(row), x);
  };
  let labelEdge = 0;
  let previous: Placed | undefined;
  for (const mark of marks) {
    const row = rowOf(mark.lane);
    const half = halfOf(mark);
    const width = labelWidth(mark);
    const from = mark.arrow && placed.get(mark.arrow.from);
    const waitsSince = mark.wait && lastInRow[row]?.mark === mark.wait.since ? lastInRow[row] : undefined;
    const target = mark.sendsTo === undefined ? row : rowOf(mark.sendsTo);
    const corridor = rowsBetween(row, target);
    const lead = row === 0 ? Math.min(width / 2, 10) : 0;
    const x =
      Math.max(
        (previous?.x ?? 0) +
          (previous && !from && mark.events[0].t - previous.mark.events[0].t > LONG_PAUSE_MS ? PAUSE_GAP : 2),
        edge(row) + GAP + half,
        from
          ? from.x + (mark.arrow?.kind === 'read' ? 8 : SLANT + (mark.arrow?.kind === 'answer' ? 8 : 0))
          : 0,
        row === 0 && width > 0 ? labelEdge + 2 * GAP + lead : 0,
        waitsSince ? edge(row) + textWidth(mark.wait?.text ?? '', DETAIL_SIZE) + 18 + half : 0,
        target > row ? edge(target) - 4 : 0,
        ...corridor.map((crossed) => edge(crossed) + 2),
      ) +
      stretch * pauseWeight(mark, previous?.mark);
    const left = row === 0 ? x - lead : x + half + GAP;
    const label = width > 0 ? { left, right: left + width } : undefined;
    const crossed = from ? rowsBetween(from.row, row) : [];
    const blocked = crossed.some((between) => (lastInRow[between]?.x ?? 0) > (from?.x ?? 0));
    const beside = lastInRow[row]?.arrow;
    const track =
      beside?.bent && (lastInRow[row]?.x ?? 0) > (from?.x ?? 0) + SLANT ? (beside.track + 1) % TRACKS : 0;
    const arrow = from && { from, track, bent: blocked || x - from.x > LONGEST_STRAIGHT };
    for (const between of corridor) claim(between, x + SLANT);
    for (const between of arrow?.bent ? [] : crossed) claim(between, x - 6);
    claim(row, row > 0 && label ? label.right : x + half);
    if (row === 0 && label) labelEdge = label.right;
    previous = { mark, row, x, half, label, arrow, waitsSince };
    lastInRow[row] = previous;
    placed.set(mark, previous);
  }
  return { placed: [...placed.values()], width: Math.max(labelEdge, ...edges.filter(Boolean)) + GAP };
}
