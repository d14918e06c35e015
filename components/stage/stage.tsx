import clsx from 'clsx';
import { type ReactNode, useEffect } from 'react';
import { useSize } from '@/components/ui/use-size';
import { type Clicker, useClicker } from './use-clicker';

const SCREEN = { width: 1280, height: 720, least: 0 };
const IN_A_BOX = { ...SCREEN, most: 0.9, box: 'relative flex min-w-0 flex-1 flex-col' };
const NARROW = 860;

/** The size that a slide is laid out for, and how far it is zoomed at least and at most. */
const MODES = {
  projector: { ...SCREEN, most: Number.POSITIVE_INFINITY, box: 'fixed inset-0 z-30 bg-page' },
  /** The projector's picture in a box. */
  preview: IN_A_BOX,
  /** A preview, or a column where it is narrow. */
  desk: IN_A_BOX,
  /** Not zoomed; the page scrolls. */
  column: IN_A_BOX,
  /** For slides made of the pages' own panels, in their usual sizes. */
  enlarged: {
    width: 880,
    height: 425,
    least: 1,
    most: Number.POSITIVE_INFINITY,
    box: 'relative min-h-[425px] flex-1 overflow-x-auto',
  },
};

export interface StageProps {
  mode: keyof typeof MODES;
  clicker?: Clicker;
  children: ReactNode;
}

/** Zooms a slide to its box, so that it never scrolls, and listens to the clicker. */
export function Stage({ mode, clicker, children }: StageProps): ReactNode {
  const [ref, size] = useSize();
  const { width, height, least, most, box } = MODES[mode];
  const staged = mode === 'desk' ? size.width >= NARROW : mode !== 'column';
  const zoom = Math.max(least, Math.min(size.width / width, size.height / height, most));
  useClicker(clicker);
  useEffect(() => {
    if (mode !== 'projector') return;
    // The page hides what is covered, so that Tab does not wander there. With :has(), every redraw would restyle all.
    document.body.toggleAttribute('data-projecting', true);
    return () => document.body.removeAttribute('data-projecting');
  }, [mode]);
  return (
    <div ref={ref} className={clsx(box, staged && mode === 'desk' && 'min-h-[480px]')}>
      {size.width > 0 && (
        <div
          data-stage={staged ? '' : undefined}
          style={staged ? { zoom } : undefined}
          className={clsx('flex flex-1 flex-col', staged && 'absolute inset-0')}
        >
          {children}
        </div>
      )}
    </div>
  );
}
