import type { RunView } from '@/lib/core/view/run-view';

/** What every picture takes. It fills the box that it is given, which must have a height. */
export interface PictureProps {
  view: RunView | null;
  selected: number | null;
  /** Null gives up the selection. */
  onSelect(message: number | null): void;
}

/** The message that a picture is about. With none, it follows the newest. */
export function focusOf(view: RunView, selected: number | null): number | null {
  return selected ?? (view.settled ? view.firstAnomaly() : null);
}

/** "m3", "m1–5" for a row of them, or "m1 +2" for any others. */
export function nameOf(messages: readonly number[]): string {
  const [first = 0] = messages;
  if (messages.length <= 1) return `m${first}`;
  const last = messages.at(-1);
  return last === first + messages.length - 1 ? `m${first}–${last}` : `m${first} +${messages.length - 1}`;
}
