import { useEffect, useEffectEvent } from 'react';

interface Clicker {
  next(): void;
  back(): void;
  leave(): void;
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

const TAKES_ARROWS = 'input, select, [role=radiogroup], [role=dialog], [data-picture], [data-scrolls]';

/** A clicker sends page or arrow keys. Its page keys work wherever the focus is. */
export function useClicker(clicker: Clicker): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const action = KEYS[event.key];
    if (!action || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    const inControl = (event.target as Element).closest(action === 'leave' ? '[role=dialog]' : TAKES_ARROWS);
    if (inControl && !event.key.startsWith('Page')) return;
    event.preventDefault();
    clicker[action]();
  });
  useEffect(() => {
    window.addEventListener('keydown', press, true);
    return () => window.removeEventListener('keydown', press, true);
  }, []);
}
