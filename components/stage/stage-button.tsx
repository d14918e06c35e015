import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from '@/components/ui/button';

/** While it is disabled it keeps the focus, which a disabled button would lose. */
export function StageButton({
  variant = 'quiet',
  disabled,
  ...rest
}: ComponentProps<typeof Button>): ReactNode {
  return (
    <Button
      size="stage"
      variant={variant}
      title={rest['aria-label']}
      aria-disabled={disabled}
      className={clsx(
        variant === 'quiet' ? 'px-2.5' : 'px-4 stage:px-6',
        variant === 'primary' && 'flex-row-reverse',
      )}
      {...rest}
    />
  );
}
