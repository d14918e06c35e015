import { clsx } from 'clsx';
import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: ReactNode }[];
  onChange(value: Value): void;
  disabled?: boolean;
  className?: string;
}

export function Segmented<Value extends string | number>({
  label,
  value,
  options,
  onChange,
  disabled,
  className,
}: SegmentedProps<Value>): ReactNode {
  const choose = (text: string): void => {
    const chosen = options.find((option) => String(option.value) === text);
    if (chosen) onChange(chosen.value);
  };
  return (
    <RadioGroup.Root
      aria-label={label}
      value={String(value)}
      onValueChange={choose}
      disabled={disabled}
      className={clsx('inline-flex shrink-0 rounded-control bg-sunken p-0.5 text-label', className)}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={String(option.value)}
          className="inline-flex h-[22px] items-center gap-1.5 whitespace-nowrap rounded-[5px] border border-transparent px-2 text-muted hover:text-ink disabled:opacity-45 aria-checked:border-strong aria-checked:bg-card aria-checked:font-semibold aria-checked:text-ink"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
