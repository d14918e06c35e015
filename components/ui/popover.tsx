import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { Popover as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './button';

interface PopoverProps extends Pick<Primitive.PopoverProps, 'open' | 'onOpenChange'> {
  label: string;
  trigger: ReactElement;
  side?: 'top' | 'right' | 'bottom';
  align?: 'start' | 'end';
  className?: string;
  children: ReactNode;
}

export function Popover({
  label,
  trigger,
  side = 'bottom',
  align = 'start',
  className,
  children,
  ...state
}: PopoverProps): ReactNode {
  return (
    <Primitive.Root {...state}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          side={side}
          align={align}
          sideOffset={8}
          collisionPadding={12}
          onInteractOutside={(event) =>
            (event.target as Element).closest('[data-undo]') && event.preventDefault()
          }
          className={clsx(
            'z-40 max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-24px)] overflow-y-auto rounded-card border bg-card p-4 shadow-float outline-none',
            className,
          )}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface ToolProps extends Omit<PopoverProps, 'trigger' | 'side' | 'align'> {
  icon: LucideIcon;
  /** The button's text. */
  name: string;
  variant?: 'quiet' | 'secondary';
}

/** A small button at the foot of a page, and the popover above it. */
export function ToolPopover({ icon, name, variant = 'quiet', ...popover }: ToolProps): ReactNode {
  const trigger = (
    <Button size="small" variant={variant} icon={icon}>
      {name}
    </Button>
  );
  return <Popover trigger={trigger} side="top" align="end" {...popover} />;
}
