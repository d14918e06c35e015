import { clsx } from 'clsx';
import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  options: readonly Value[];
  labelOf?(option: Value, index: number): ReactNode;
  onChange(value: NoInfer<Value>): void;
  disabled?: boolean;
  className?: string;
}

export function Segmented<Value extends string | number>({
  label,
  value,
  options,
  labelOf = String,
  onChange,
  disabled,
  className,
}: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={String(value)}
      onValueChange={(text) => onChange(options.find((option) => String(option) === text) ?? value)}
      disabled={disabled}
      className={clsx('inline-flex shrink-0 rounded-control bg-sunken p-0.5 text-label', className)}
    >
      {options.map((option, index) => (
        <RadioGroup.Item
          key={option}
          value={String(option)}
          className="inline-flex h-[22px] items-center gap-1.5 whitespace-nowrap rounded-[5px] border border-transparent px-2 text-muted hover:text-ink disabled:opacity-45 aria-checked:border-strong aria-checked:bg-card aria-checked:font-semibold aria-checked:text-ink"
        >
          {labelOf(option, index)}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
