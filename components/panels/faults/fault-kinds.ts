import * as z from 'zod';
import type { Control } from '@/components/ui/fields';
import { type FaultKind, type FaultOption, type FaultTarget, traitsOf } from '@/lib/core/faults/catalogue';
import { hitsConsumer } from '@/lib/core/faults/obstacles';
import type { Change, Fault, RequestKind } from '@/lib/core/scenario/types';
import { briefFault } from '@/lib/core/scenario/write';
import type { Translator } from '@/lib/i18n';

export const FAULT_GROUPS = ['network', 'application', 'consumer', 'broker'] as const;

export type FaultGroup = (typeof FAULT_GROUPS)[number];

const GROUP_OF: Record<FaultTarget, FaultGroup> = {
  request: 'network',
  answer: 'network',
  producer: 'application',
  consumer: 'consumer',
  broker: 'broker',
};

export function groupOf(fault: { kind: FaultKind; request?: RequestKind }): FaultGroup {
  return hitsConsumer(fault) ? 'consumer' : GROUP_OF[traitsOf(fault).target];
}

/** A field that takes what a scenario file takes. */
export function optionControl(t: Translator, kind: FaultKind, option: z.ZodType): Control {
  const { enum: choices, minimum = 0, maximum = 0 } = z.toJSONSchema(option, { io: 'input' });
  const unset = kind === 'stop-followers' ? 'faults.form.untilHealing' : 'settings.unset';
  const empty = option instanceof z.ZodOptional ? t(unset) : undefined;
  if (choices) return { type: 'choice', choices: choices as string[], empty };
  return { type: 'number', min: minimum, max: maximum, empty };
}

/** Where an option means something else than in other faults, it has a text of its own. */
export function optionHint(t: Translator, kind: FaultKind, name: FaultOption): string {
  const own = `faults.optionOf.${kind}.${name}` as 'faults.optionOf.pause-consumer.ms';
  return t.has(own) ? t(own) : t(`faults.option.${name}`);
}

/** What the fault's label leaves unsaid, as a scenario file would say it. */
export function faultDetails(fault: Fault): string {
  const { kind, message, probability, ...options } = briefFault(fault);
  return Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => (typeof value === 'string' ? value : `${key}=${value}`))
    .join(', ');
}

export function faultLabel(t: Translator, { kind, message, probability = 0 }: Fault): string {
  const target =
    message === undefined
      ? t('faults.byChance', { probability })
      : t('faults.atMessage', { message: String(message) });
  return t(`faults.kind.${kind}.label`, { target });
}

export function changeLabel(t: Translator, { message }: Change): string {
  return t('faults.change', { message: String(message) });
}

export function changeDetails(t: Translator, { producer, application, network }: Change): string {
  const settings = Object.entries({ ...producer, ...application, ...network });
  return settings.map(([key, value]) => `${key}=${value}`).join(' ') || t('faults.changeBack');
}
