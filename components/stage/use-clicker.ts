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
const TAKES_ARROWS =
  'input, select, textarea, [role=radiogroup], [role=dialog], [data-picture], [data-arrows]';

/** A clicker sends page or arrow keys. Its page keys work wherever the focus is, also in a control that uses them. */
export function useClicker(clicker: Clicker | undefined): void {
  const press = (event: KeyboardEvent): void => {
    const move = KEYS[event.key];
    if (!clicker || !move || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    const inControl = (event.target as Element).closest(move === 'leave' ? '[role=dialog]' : TAKES_ARROWS);
    if (inControl && !event.key.startsWith('Page')) return;
    // Escape also closes a tooltip, unless it has been dealt with.
    if (move !== 'leave' || clicker.leave) event.preventDefault();
    clicker[move]?.();
  };
  useWindowEvent('keydown', press, true);
}
