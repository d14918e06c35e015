import { firstIndex } from '@/lib/collections';
import type { Composition } from './compose';

/** From an event's index to its place in the picture, and back. Between two marks, events are evenly spaced. */
export interface Scale {
  xOf(index: number): number;
  indexAt(x: number): number;
}

type Point = Record<'x' | 'index', number>;

export function scaleOf({ placed, first, last }: Composition, width: number): Scale {
  const points: Point[] = [
    { x: 0, index: first },
    ...placed.flatMap(({ x, right, mark: { index, kind } }) =>
      (kind === 'wait' ? [x, right] : [x]).map((edge) => ({ x: edge, index })),
    ),
    { x: width, index: last + 1 },
  ];
  const convert = (from: keyof Point, to: keyof Point, value: number): number => {
    const next = firstIndex(points, (point) => point[from] >= value);
    const [before, after] = [points[next - 1], points[next]];
    if (!before || !after) return (after ?? before)?.[to] ?? 0;
    return before[to] + ((after[to] - before[to]) * (value - before[from])) / (after[from] - before[from]);
  };
  return { xOf: (index) => convert('index', 'x', index), indexAt: (x) => convert('x', 'index', x) };
}
