import { clsx } from 'clsx';
import { Info } from 'lucide-react';
import type { ReactNode } from 'react';

/** For `t.rich`: what a text marks with <b>. */
export const BOLD = {
  b: (words: ReactNode): ReactNode => <strong className="font-semibold">{words}</strong>,
};

/** How to read the table above it. */
export function Legend({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <p className={clsx('flex gap-1.5 text-fact text-muted', className)}>
      <Info aria-hidden className="mt-px size-3.5 shrink-0" />
      <span>{children}</span>
    </p>
  );
}
