import { KAFKAJS } from '@/lib/core/clients/kafkajs';
import { INT32_MAX } from '@/lib/limits';
import { IN_FLIGHT } from '../types';
import {
  acksOf,
  type ClientRules,
  flagOf,
  IDEMPOTENCE_REFUSALS,
  type Outcome,
  type Values,
  wholeNumber,
} from './client';

function read(key: string, value: string): string | null {
  if (key === 'acks') return acksOf(value) === null ? null : value;
  if (key === 'enable.idempotence') return flagOf(value) === null ? null : value;
  return key === 'transactional.id'
    ? value
    : wholeNumber(value, key === IN_FLIGHT ? 1 : 0, Number.MAX_SAFE_INTEGER);
}

function resolve(values: Values): Outcome {
  const idempotent = values.text('enable.idempotence') === 'true';
  const acks = acksOf(values.text('acks')) ?? 'all';
  const retries = Math.min(values.number('retries'), INT32_MAX);
  const refused = KAFKAJS.refusedWithIdempotence({ acks, retries });
  // A transaction numbers its batches even without `idempotent: true`.
  const transactional = values.isSet('transactional.id') && refused.length === 0;
  return {
    refusals: idempotent
      ? refused.toReversed().map((key) => values.remark(IDEMPOTENCE_REFUSALS[key], key))
      : [],
    notes: idempotent || transactional ? [{ code: 'kafkajsIdempotence', key: 'enable.idempotence' }] : [],
    effective: {
      ...values.timing(),
      acks,
      idempotent: idempotent || transactional,
      transactional,
      retries,
      connectRetries: values.number('connect.retries'),
      connectBackoff: {
        firstMs: values.number('connect.backoff.ms'),
        capMs: values.number('connect.backoff.max.ms'),
      },
      inFlight: values.isSet(IN_FLIGHT) ? Math.min(values.number(IN_FLIGHT), INT32_MAX) : INT32_MAX,
      deliveryTimeoutMs: null,
    },
  };
}

export const kafkajs: ClientRules = {
  version: KAFKAJS.version,
  defaults: () => KAFKAJS.defaults,
  resolve,
  ownSettings: ['connect.retries', 'connect.backoff.ms', 'connect.backoff.max.ms'],
  read,
  flag: flagOf,
};
