import { useRef } from 'react';
import { useWindowEvent } from '@/components/ui/use-window-event';

/** A move that is left out cannot be made just now. */
export interface Clicker {
  next?(): void;
  back?(): void;
  leave?(): void;
}

const KEYS: Record<string, keyof Clicker> = {
  PageDown: 'next',
  ArrowRight: 'next',
  ArrowDown: 'next',
  PageUp: 'back',
  ArrowLeft: 'back',
  ArrowUp: 'back',
  Escape: 'leave',
};
const TAKES_TEXT = 'textarea, input:not([type=checkbox], [type=radio], [type=range]), [role=dialog]';
const TAKES_ARROWS =
  'input, select, textarea, [role=radiogroup], [role=dialog], [data-picture], [data-arrows]';

/**
 * A clicker sends page or arrow keys. Its page keys work wherever the focus is. A control gets the arrows if the
 * keyboard led to it; after a click, only one that takes text does.
 */
export function useClicker(clicker: Clicker | undefined): void {
  const wasClicked = useRef(false);
  useWindowEvent(
    'mousedown',
    () => {
      wasClicked.current = true;
    },
    true,
  );
  const press = (event: KeyboardEvent): void => {
    const move = KEYS[event.key];
    if (event.key === 'Tab') wasClicked.current = false;
    if (!clicker || !move || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    const takesArrows = wasClicked.current ? TAKES_TEXT : TAKES_ARROWS;
    const inControl = (event.target as Element).closest(move === 'leave' ? '[role=dialog]' : takesArrows);
    if (inControl && !event.key.startsWith('Page')) return;
    // Escape also closes a tooltip, unless it has been dealt with.
    if (move !== 'leave' || clicker.leave) event.preventDefault();
    if (move !== 'leave') event.stopPropagation();
    clicker[move]?.();
  };
  useWindowEvent('keydown', press, true);
}
