import { Switch as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';

interface SwitchProps {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
  disabled?: boolean;
}

export function Switch({ label, value, onChange, disabled }: SwitchProps): ReactNode {
  return (
    <Primitive.Root
      aria-label={label}
      checked={value}
      onCheckedChange={onChange}
      disabled={disabled}
      className="h-[18px] w-8 shrink-0 rounded-full border border-strong px-0.5 disabled:opacity-45 aria-checked:border-ink aria-checked:bg-ink"
    >
      <Primitive.Thumb className="block size-3 rounded-full bg-strong transition-transform data-[state=checked]:translate-x-3.5 data-[state=checked]:bg-card" />
    </Primitive.Root>
  );
}
