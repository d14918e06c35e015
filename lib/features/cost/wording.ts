import { knownClientOf } from '@/lib/core/clients/profile';
import type { Translator } from '@/lib/i18n';
import { MODES, type ModeName } from './modes';
import { SHIPPED_TIMINGS } from './shipped';
import { type Conditions, type CostResult, MESSAGE_BYTES } from './types';

/** Waiting processes for each core. Starting the local cluster leaves some load behind even on an idle machine. */
const OVERLOAD = 3;

export function modeName(t: Translator, name: ModeName): string {
  const { acks, idempotent, transactionSize } = MODES[name];
  if (transactionSize) return t('cost.transaction', { size: transactionSize });
  return idempotent ? t('common.preset.idempotent.name') : `acks=${acks}`;
}

export function clientName(client: string): string {
  return client.replace(/^\S+/, (id) => knownClientOf({ client })?.name ?? id);
}

export function conditionsText(t: Translator, conditions: Conditions): string {
  return t('cost.conditions', { ...conditions, bytes: MESSAGE_BYTES });
}

/** Where the timings come from, or why there are none. */
export function originText(t: Translator, timing: CostResult['timing']): string {
  if (!timing) {
    const shipped = (name: keyof Conditions): string =>
      [...new Set(SHIPPED_TIMINGS.map(({ conditions }) => conditions[name]))].join(' / ');
    return t('cost.noTiming', {
      roundTripMs: shipped('roundTripMs'),
      batchSize: shipped('batchSize'),
      sendsAtOnce: shipped('sendsAtOnce'),
    });
  }
  const { source, environment, machine, date, rounds } = timing;
  const kafka =
    environment.cluster === 'local'
      ? t('cost.localKafka', { version: environment.kafka ?? '' })
      : t('cost.externalKafka');
  const origin = t(`cost.origin.${source}`, {
    ...machine,
    date,
    rounds,
    kafka,
    client: clientName(environment.client),
  });
  return machine.load > OVERLOAD * machine.cores ? `${origin} ${t('cost.busy')}` : origin;
}
