import type { Acks } from '@/lib/scenario/types';
import { IN_FLIGHT, type RefusalCode, type SettingName } from '../types';
import { acksOf, type ClientRules, INT32_MAX, lookUp, type Outcome, type Values } from './client';

const RANGES: Partial<Record<SettingName, [number, number]>> = {
  [IN_FLIGHT]: [1, 1_000_000],
  'request.timeout.ms': [1, 900_000],
  'linger.ms': [0, 900_000],
  'retry.backoff.ms': [1, 300_000],
  'retry.backoff.max.ms': [1, 300_000],
  'transaction.timeout.ms': [1000, INT32_MAX],
};

// None and Leader are the names that .NET gives to 0 and 1.
const acksOrEnum = (value: string): Acks | null =>
  lookUp<Acks>({ none: 0, leader: 1 }, value.toLowerCase()) ?? acksOf(value.toLowerCase());
const flagOf = (value: string): boolean | null =>
  lookUp({ true: true, t: true, '1': true, false: false, f: false, '0': false }, value.toLowerCase());

function resolve(values: Values): Outcome {
  const transactional = values.isSet('transactional.id');
  const asked = flagOf(values.text('enable.idempotence')) === true;
  const idempotent = asked || transactional;
  const acks = acksOrEnum(values.text('acks')) ?? 'all';
  const timing = values.timing();
  const timeout = values.number('delivery.timeout.ms');
  const rules: [SettingName, boolean, RefusalCode, string?][] = [
    ['enable.idempotence', transactional && !asked, 'transactionNeedsIdempotence'],
    [IN_FLIGHT, idempotent && values.number(IN_FLIGHT) > 5, 'tooManyInFlight'],
    ['retries', idempotent && values.number('retries') === 0, 'idempotenceNeedsRetries'],
    ['acks', idempotent && acks !== 'all', 'idempotenceNeedsAcks'],
    [
      'delivery.timeout.ms',
      transactional && timeout > timing.transactionTimeoutMs,
      'deliveryTimeoutAboveTransaction',
      String(timing.transactionTimeoutMs),
    ],
    [
      'delivery.timeout.ms',
      values.isSet('linger.ms') && timeout > 0 && timeout <= values.number('linger.ms'),
      'deliveryTimeoutBelowLinger',
      values.text('linger.ms'),
    ],
  ];
  const deadline =
    transactional && !values.isSet('delivery.timeout.ms') ? timing.transactionTimeoutMs : timeout;
  return {
    refusals: rules
      .filter(([name, broken]) => broken && values.isSet(name))
      .map(([name, , code, detail]) => values.finding(code, name, detail)),
    notes: [],
    effective: {
      ...timing,
      acks,
      idempotent,
      transactional,
      retries: values.number('retries'),
      connectRetries: null,
      inFlight: Math.min(values.number(IN_FLIGHT), idempotent ? 5 : INT32_MAX),
      deliveryTimeoutMs: deadline === 0 ? null : deadline,
    },
  };
}

export const librdkafka: ClientRules = {
  version: '2.16.0',
  defaults: () => ({
    acks: 'all',
    'enable.idempotence': 'false',
    retries: String(INT32_MAX),
    [IN_FLIGHT]: '1000000',
    'delivery.timeout.ms': '300000',
    'request.timeout.ms': '30000',
    'linger.ms': '5',
    'retry.backoff.ms': '100',
    'retry.backoff.max.ms': '1000',
    'transaction.timeout.ms': '60000',
    'isolation.level': 'read_committed',
    'enable.auto.commit': 'true',
    'enable.auto.offset.store': 'true',
  }),
  resolve,
  acks: acksOrEnum,
  flag: flagOf,
  range: (name) => RANGES[name] ?? [0, INT32_MAX],
};
