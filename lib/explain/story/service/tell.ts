import type { RunEvent } from '@/lib/core/events/types';
import type { Details, ServiceStepKind, Telling } from '../telling';

interface Values {
  instance?: number;
  identity?: string;
  when?: string;
  count?: number;
}

/** Adds a step of a service's story, unless that event has it already. */
export function tell(
  telling: Telling,
  kind: ServiceStepKind,
  event: RunEvent,
  { instance = 0, identity = '', when = '', count = 1 }: Values = {},
  more: Details = {},
): void {
  const { t } = telling;
  const values = { instance: String(instance), identity, when, count };
  const title = t(`service.step.${kind}.title`, values);
  telling.once(`service.${kind}`, event, t(`service.step.${kind}.text`, values), { ...more, title });
}
