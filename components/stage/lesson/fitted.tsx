import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { useSize } from '@/components/ui/use-size';

const SMALLEST = 0.6;
const STEP = 0.04;
/** Some slides reach this far into the margin on purpose. */
const BLEED = 12;

/** The body of a slide, set smaller until it fits its stage, since a lesson file's texts may be as long as they are allowed. */
export function Fitted({ children }: { children: ReactNode }): ReactNode {
  // A new size draws it again, and so fits it again.
  const [measured] = useSize();
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    box.style.zoom = '';
    for (let zoom = 1 - STEP; zoom >= SMALLEST && box.scrollHeight > box.clientHeight + BLEED; zoom -= STEP)
      box.style.zoom = String(zoom);
  });
  return (
    <div
      ref={measured}
      data-slide
      tabIndex={-1}
      className="flex min-h-0 flex-1 flex-col p-4 outline-none **:scroll-mb-20 stage:px-10 stage:py-5"
    >
      <div ref={ref} className="flex min-h-0 flex-1 flex-col stage:text-[20px]/[1.35]">
        {children}
      </div>
    </div>
  );
}
