import { clsx } from 'clsx';
import { type ReactNode, useEffect } from 'react';
import { useSize } from '@/components/marks/use-size';
import { Logo } from '@/components/shell/header';
import { OfflineBar } from './offline';

const WIDTH = 1280;
const HEIGHT = 720;
const NARROW = 860;
const DESK_ZOOM = 0.9;

interface StageProps {
  title: string;
  note?: string;
  /** At the far end of the title. */
  corner?: ReactNode;
  footer: ReactNode;
  /** A `preview` is the projector's picture in a box; a `column` scrolls; a `desk` is a column when narrow. */
  mode: 'projector' | 'preview' | 'desk' | 'column';
  children: ReactNode;
}

/** A slide that is laid out for 1280x720 and zoomed to its box, so that it never scrolls. */
export function Stage({ title, note, corner, footer, mode, children }: StageProps): ReactNode {
  const [ref, { width, height }] = useSize();
  const projector = mode === 'projector';
  const staged = mode === 'desk' ? width >= NARROW : mode !== 'column';
  const zoom = Math.min(width / WIDTH, height / HEIGHT, projector ? Number.POSITIVE_INFINITY : DESK_ZOOM);
  useEffect(() => {
    if (!projector) return;
    // The page hides what is covered, so that Tab does not wander there. With :has(), every redraw would restyle all.
    document.body.toggleAttribute('data-projecting', true);
    return () => document.body.removeAttribute('data-projecting');
  }, [projector]);
  return (
    <div
      ref={ref}
      className={
        projector
          ? 'fixed inset-0 z-30 bg-page'
          : clsx('relative flex min-w-0 flex-1 flex-col', staged && mode === 'desk' && 'min-h-[480px]')
      }
    >
      {width > 0 && (
        <div
          data-stage={staged ? '' : undefined}
          style={staged ? { zoom } : undefined}
          className={clsx('flex flex-1 flex-col text-[15px]/[1.45]', staged && 'absolute inset-0')}
        >
          {projector && <OfflineBar />}
          <div className="flex shrink-0 flex-wrap items-center gap-x-4 gap-y-1 border-b bg-card px-4 py-2.5 stage:h-[68px] stage:flex-nowrap stage:px-10">
            {projector && (
              <p className="flex items-center gap-2.5 border-r pr-4 font-bold text-[22px] tracking-tight *:size-8">
                <Logo />
                acklab
              </p>
            )}
            <h1 aria-live="polite" className="min-w-0 flex-1 font-semibold stage:truncate stage:text-[22px]">
              {title} {note && <span className="ml-1 font-normal text-muted tabular-nums">{note}</span>}
            </h1>
            {corner}
          </div>
          <div
            data-slide
            tabIndex={-1}
            className="flex min-h-0 flex-1 flex-col p-4 outline-none **:scroll-mb-20 stage:px-10 stage:py-5 stage:text-[20px]/[1.35]"
          >
            {children}
          </div>
          <div className="sticky bottom-0 flex shrink-0 flex-wrap items-center gap-2 border-t bg-card px-4 py-2 stage:gap-3 stage:h-20 stage:flex-nowrap stage:px-10 stage:text-[20px]">
            {footer}
          </div>
        </div>
      )}
    </div>
  );
}
