import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export function Card({ className, ...rest }: ComponentProps<'section'>): ReactNode {
  return <section className={clsx('min-w-0 rounded-card border bg-card', className)} {...rest} />;
}

interface CardHeadingProps {
  title: string;
  note?: ReactNode;
  children?: ReactNode;
}

/** A picture's heading, a quiet note beside it, and a legend or controls at the far end. */
export function CardHeading({ title, note, children }: CardHeadingProps): ReactNode {
  return (
    <div className="flex min-h-6 shrink-0 items-center gap-x-2 gap-y-1 max-sm:flex-wrap">
      <h2 className="whitespace-nowrap font-semibold text-heading">{title}</h2>
      <p className="min-w-0 flex-1 text-label text-muted max-sm:not-empty:basis-32 sm:truncate">{note}</p>
      {children}
    </div>
  );
}
