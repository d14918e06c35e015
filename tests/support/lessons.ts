import { expect } from 'vitest';
import { outcomeOf } from '@/lib/features/lessons/outcome';
import { LESSONS } from '@/lib/features/lessons/shipped';
import { viewOf } from './view';

export const stepsOn = (...clients) =>
  Object.entries(LESSONS)
    .flatMap(([id, lesson]) => lesson.steps.map((step, index) => ({ name: `${id} ${index + 1}`, step })))
    .filter(({ step }) => clients.includes(step.scenario.client));

export async function expectBorneOut(step, cluster?) {
  const { right, objection, contradictions } = outcomeOf(step, await viewOf(step.scenario, cluster));
  expect([objection, contradictions]).toEqual([undefined, []]);
  expect(step.scenario.expect).toHaveProperty('log');
  expect(right).toBeDefined();
  expect(right.is).toBe(step.claims[step.measure]);
}
