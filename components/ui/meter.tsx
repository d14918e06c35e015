import clsx from 'clsx';
import type { ReactNode } from 'react';

/** A bar that is filled to a share between 0 and 1. The figure belongs beside it, in words. */
export function Meter({ share, className }: { share: number; className: string }): ReactNode {
  return (
    <span aria-hidden className={clsx('block overflow-hidden bg-sunken', className)}>
      <span className="block h-full rounded-[inherit] bg-ink" style={{ width: `${100 * share}%` }} />
    </span>
  );
}
