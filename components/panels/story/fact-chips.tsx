import type { ReactNode } from 'react';
import type { StoryStep } from '@/lib/explain/story/story';

export function FactChips({ facts }: Pick<StoryStep, 'facts'>): ReactNode {
  if (facts.length === 0) return null;
  return (
    <span className="mt-1 flex flex-wrap gap-1 font-mono text-[10.5px]/[15px]">
      {facts.map(({ name, value }) => (
        <span key={name} className="wrap-anywhere rounded-[4px] bg-sunken px-1 py-px text-muted">
          {name} <span className="font-medium text-ink">{value}</span>
        </span>
      ))}
    </span>
  );
}
