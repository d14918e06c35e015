import { IN_FLIGHT } from '../types';
import { acksOf, type ClientRules, INT32_MAX, lookUp, type Outcome, type Values } from './client';

function resolve(values: Values): Outcome {
  const idempotent = values.text('enable.idempotence') === 'true';
  const acks = acksOf(values.text('acks')) ?? 'all';
  const retries = Math.min(values.number('retries'), INT32_MAX);
  // A transaction numbers its batches even without `idempotent: true`.
  const transactional = values.isSet('transactional.id') && acks === 'all' && retries > 0;
  return {
    refusals: [
      ...(idempotent && retries === 0 ? [values.finding('idempotenceNeedsRetries' as const, 'retries')] : []),
      ...(idempotent && acks !== 'all' ? [values.finding('idempotenceNeedsAcks' as const, 'acks')] : []),
    ],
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
  version: '2.2.4',
  defaults: () => ({
    acks: '-1',
    'enable.idempotence': 'false',
    retries: '5',
    'connect.retries': '5',
    'connect.backoff.ms': '300',
    'connect.backoff.max.ms': '30000',
    'request.timeout.ms': '30000',
    'retry.backoff.ms': '300',
    'retry.backoff.max.ms': '30000',
    'transaction.timeout.ms': '60000',
    'isolation.level': 'read_committed',
    'enable.auto.commit': 'true',
  }),
  resolve,
  acks: acksOf,
  flag: (value) => lookUp({ true: true, false: false }, value),
  range: (name) => [name === IN_FLIGHT ? 1 : 0, Number.MAX_SAFE_INTEGER],
};
