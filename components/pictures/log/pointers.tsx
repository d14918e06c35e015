import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { textWidth } from '@/components/pictures/marks/text-width';
import type { PartitionLogView } from '@/lib/core/view/logs';
import type { RunView } from '@/lib/core/view/run-view';

export const POINTER_ROW = 16;
const GAP = 5;

type PointerName = 'high' | 'lastStable' | 'position' | 'committed';

interface Pointer {
  name: PointerName;
  offset: number;
  text: string;
}

/** A log's named places. One that is not known yet is undefined. */
export function usePointers(view: RunView, log: PartitionLogView): Record<PointerName, Pointer | undefined> {
  const t = useTranslations('log');
  const at = (name: PointerName, offset = -1): Pointer | undefined =>
    offset < 0 ? undefined : { name, offset, text: t(name, { offset: String(offset) }) };
  const progress = view.group.progressOf(log.partition);
  return {
    high: at('high', log.high),
    lastStable: view.logs.hasTransactions ? at('lastStable', log.lastStable) : undefined,
    committed: at('committed', progress?.committed),
    position: at('position', progress?.position),
  };
}

/** The part of a row in which records are in sight, from the picture's left edge. */
export interface Sight {
  left: number;
  right: number;
}

interface Label extends Pointer {
  x: number;
  left: number;
  width: number;
}

/** One whose place is scrolled away stands at that edge, with an arrow. */
function labelOf(pointer: Pointer, x: number, { left, right }: Sight): Label {
  const text = x < left ? `← ${pointer.text}` : x > right ? `${pointer.text} →` : pointer.text;
  return { ...pointer, text, x, left: 0, width: textWidth(text, 11) + (text === pointer.text ? 0 : 4) };
}

/** They face away from each other where there is room, and else move along until both are whole. */
function place(
  behind: Label | undefined,
  ahead: Label | undefined,
  from: number,
  { left, right }: Sight,
): void {
  const within = (x: number): number => Math.max(left, Math.min(right, x));
  const before = ({ x, width }: Label): number => within(x) - GAP - width;
  const after = ({ x }: Label): number => within(x) + GAP;
  if (ahead) ahead.left = after(ahead) + ahead.width <= right ? after(ahead) : before(ahead);
  if (behind) {
    const latest = (ahead?.left ?? right) - 2 * GAP - behind.width;
    behind.left = Math.max(from, Math.min(latest, behind.x < left ? left : before(behind)));
  }
  if (ahead) ahead.left = Math.max(ahead.left, behind ? behind.left + behind.width + 2 * GAP : from);
}

interface PointerRowProps {
  head?: string;
  behind?: Pointer;
  ahead?: Pointer;
  /** From the picture's left edge, as it is scrolled now. */
  xOf(offset: number): number;
  sight: Sight;
}

/** Two places in a log, of which `behind` is usually not ahead. The row does not scroll, so their labels are always whole. */
export function PointerRow({ head, behind, ahead, xOf, sight }: PointerRowProps): ReactNode {
  const isReversed = behind && ahead && behind.offset > ahead.offset;
  const [first, second] = (isReversed ? [ahead, behind] : [behind, ahead]).map(
    (one) => one && labelOf(one, xOf(one.offset), sight),
  );
  place(first, second, head ? textWidth(head, 11) + GAP : 0, sight);
  const labels = [first ?? [], second ?? []].flat();
  const isCovered = (x: number): boolean =>
    x < (head ? sight.left : 0) || labels.some(({ left, width }) => x > left - 2 && x < left + width + 2);
  return (
    <div
      className="sticky left-0 whitespace-nowrap text-fact text-muted leading-4"
      style={{ width: sight.right, height: POINTER_ROW }}
    >
      {head}
      {labels.map(({ name, text, x, left, width }) => (
        <span key={name}>
          {x >= sight.left && x <= sight.right && (
            <span
              className="absolute top-0 w-[1.5px] bg-ink"
              style={{ left: x - 1, height: isCovered(x) ? 3 : 14 }}
            />
          )}
          <span
            data-pointer={name}
            className="absolute top-0"
            style={{ left, width, textAlign: left + width / 2 < x ? 'right' : 'left' }}
          >
            {text}
          </span>
        </span>
      ))}
    </div>
  );
}
