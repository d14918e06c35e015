import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'border-ink bg-ink font-semibold text-card hover:opacity-90',
  secondary: 'bg-card font-medium hover:border-strong',
  quiet: 'border-transparent font-medium text-muted hover:bg-sunken hover:text-ink',
};

const SIZES = {
  small: 'h-7 px-2 text-label',
  medium: 'h-8 px-2.5',
  large: 'h-10 px-4 text-[14px]',
  stage: 'h-11 gap-2.5! rounded-[9px]! stage:h-[52px] [&>svg]:size-[1.1em]',
};

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

/** With `aria-disabled` it ignores a press but keeps the focus, and can still say why. */
export function Button({
  variant = 'secondary',
  size = 'medium',
  icon: Icon,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-control border transition-colors',
        'disabled:opacity-45 aria-disabled:opacity-45',
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      onClick={rest['aria-disabled'] ? undefined : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden className="size-3.5 shrink-0" />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  className,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(
        'inline-grid size-7 shrink-0 place-items-center rounded-control text-muted hover:bg-sunken hover:text-ink disabled:opacity-45',
        className,
      )}
      {...rest}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
