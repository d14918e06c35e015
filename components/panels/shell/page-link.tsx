import { clsx } from 'clsx';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { useServer } from '@/components/state/connection';

/** Once the server has gone, no other page can be loaded, and the attempt would cost what this one shows. */
export function useStranded(): boolean {
  const { phase, cluster } = useServer();
  return phase === 'lost' && cluster !== undefined;
}

export function PageLink({ className, onClick, ...rest }: ComponentProps<typeof Link>): ReactNode {
  const stranded = useStranded();
  return (
    <Link
      prefetch={false}
      aria-disabled={stranded || undefined}
      onClick={stranded ? (event) => event.preventDefault() : onClick}
      className={clsx('not-aria-[current]:aria-disabled:opacity-45', className)}
      {...rest}
    />
  );
}
