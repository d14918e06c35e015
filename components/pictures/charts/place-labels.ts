import type { Size } from '@/components/ui/use-size';

export type Point = { x: number; y: number };

export type Box = Point & Size;

const HEIGHT = 13;
const LINE_STEP = 6;

export function squareAround({ x, y }: Point, size: number): Box {
  return { x: x - size / 2, y: y - size / 2, width: size, height: size };
}

/** Small boxes that cover a line through these points. */
export function boxesAlong(points: Point[]): Box[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.max(1, Math.ceil(Math.hypot(dx, dy) / LINE_STEP));
    return Array.from({ length }, (_, step) =>
      squareAround({ x: to.x - (dx * step) / length, y: to.y - (dy * step) / length }, 4),
    );
  });
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * Finds each label a free place beside its point, first come first served, and leaves out one that has none.
 * A label never covers `taken`, and covers as little of `avoided` as it can.
 */
export function placeLabels<Wish extends { x: number; y: number; width: number }>(
  wishes: Wish[],
  area: Box,
  taken: Box[],
  avoided: Box[],
): (Wish & { box: Box })[] {
  const placed: (Wish & { box: Box })[] = [];
  for (const wish of wishes) {
    const { x, y, width } = wish;
    const corners = [
      [x - width - 2, y - 23],
      [x + 2, y + 10],
      [x - width - 11, y - 8],
      [x + 11, y - 6],
      [x - width / 2, y - 23],
      [x - width + 8, y + 10],
      [x + 2, y - 23],
      [area.x, y - 23],
    ] as const;
    const covered = (box: Box): number => avoided.filter((other) => overlap(box, other)).length;
    const [box] = corners
      .map(([left, top]) => ({ x: left, y: top, width, height: HEIGHT }))
      .filter((box) => box.x >= area.x && box.x + width <= area.x + area.width && box.x + width > x - 12)
      .filter((box) => box.y >= area.y && box.y + HEIGHT <= area.y + area.height)
      .filter((box) => ![...taken, ...placed.map((label) => label.box)].some((other) => overlap(box, other)))
      .sort((a, b) => covered(a) - covered(b));
    if (box) placed.push({ ...wish, box });
  }
  return placed;
}
