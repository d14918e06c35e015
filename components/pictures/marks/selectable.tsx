import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function moveFocus(event: KeyboardEvent<SVGGElement>): void {
  const move = MOVES[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const marks = [...event.currentTarget.querySelectorAll<SVGGElement>('[role=button]')].sort(
    (a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x,
  );
  const at = marks.indexOf(event.target as SVGGElement);
  (at < 0 ? marks.at(move < 0 ? -1 : 0) : marks[at + move])?.focus();
}

/** After a click, the arrow keys go on stepping through the story or the slides. */
function keepFocusOut(event: MouseEvent): void {
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}

interface SelectableGroupProps {
  label: string;
  empty: boolean;
  children: ReactNode;
}

/** Makes all the `Selectable`s in it one stop for the tab key; the arrows move among them. */
export function SelectableGroup({ label, empty, children }: SelectableGroupProps): ReactNode {
  if (empty) return children;
  return (
    <g role="toolbar" tabIndex={0} aria-label={label} onMouseDown={keepFocusOut} onKeyDown={moveFocus}>
      {children}
    </g>
  );
}

interface SelectableProps {
  label: string;
  onSelect: (() => void) | undefined;
  children: ReactNode;
}

/** A button inside an SVG. */
export function Selectable({ label, onSelect, children }: SelectableProps): ReactNode {
  if (!onSelect) return children;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      role="button"
      tabIndex={-1}
      aria-label={label}
      cursor="pointer"
      onClick={onSelect}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        onSelect();
      }}
    >
      {children}
    </g>
  );
}
