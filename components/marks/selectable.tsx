import type { ReactNode } from 'react';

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
      tabIndex={0}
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
