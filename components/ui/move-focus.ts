import type { KeyboardEvent } from 'react';

const MOVES: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A table of buttons is one stop for the tab key; the arrows move within it. */
export function moveFocus(event: KeyboardEvent<HTMLButtonElement>, row: number, column: number): void {
  const [down, right] = MOVES[event.key] ?? [];
  if (down === undefined || right === undefined) return;
  event.preventDefault();
  const rows = event.currentTarget.closest('tbody')?.rows;
  rows?.[row + down]?.querySelectorAll('button')[column + right]?.focus();
}
