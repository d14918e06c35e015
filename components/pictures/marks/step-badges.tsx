import type { ReactNode } from 'react';
import type { RunEvent } from '@/lib/core/events/types';
import type { StepKind } from '@/lib/explain/story/telling';
import { CARD, INK } from './chip';

export const BADGE = 20;

/** A step of a story, which a picture badges. `event` is one of the view's own objects. */
export interface NumberedStep {
  number: number;
  kind?: StepKind;
  event: RunEvent;
}

/** The numbers of a story's steps, in a row. */
export function StepBadges({ steps, left, y }: { steps: number[]; left: number; y: number }): ReactNode {
  return steps.map((step, index) => (
    <g key={step} data-step={step} transform={`translate(${left + 8.5 + index * BADGE} ${y})`}>
      <circle r={8.5} fill={INK} />
      <text y={4} textAnchor="middle" fontSize={11} fontWeight={700} fill={CARD}>
        {step}
      </text>
    </g>
  ));
}
