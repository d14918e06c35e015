import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { OUTCOMES, OutcomeBadge } from '@/components/ui/outcome';
import type { Story } from '@/lib/explain/story/story';

/** Outcomes in words, each after its symbol. */
export function Endings({ endings }: Pick<Story, 'endings'>): ReactNode {
  return endings.map(({ tone, text }) => (
    <span
      key={text}
      className={clsx('flex gap-1.5 py-px font-semibold text-label/[18px]', OUTCOMES[tone].text)}
    >
      <OutcomeBadge outcome={tone} />
      <span className="min-w-0 first-letter:uppercase">{text}</span>
    </span>
  ));
}
