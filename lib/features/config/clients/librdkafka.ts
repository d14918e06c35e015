import { LIBRDKAFKA } from '@/lib/core/clients/librdkafka';
import { INT32_MAX } from '@/lib/limits';
import { IN_FLIGHT, LIBRDKAFKA_SETTINGS, type RefusalCode, type Remark, type SettingName } from '../types';
import {
  acksOf,
  type ClientRules,
  IDEMPOTENCE_REFUSALS,
  idempotenceSettingsOf,
  lookUp,
  type Outcome,
  type Values,
} from './client';
import { KEY_LISTS, librdkafkaKey } from './keys';

const flagOf = (value: string): boolean | null =>
  lookUp({ true: true, t: true, '1': true, false: false, f: false, '0': false }, value.toLowerCase());

/** As C's strtol into an int: hexadecimal and octal count, and whatever follows the digits does not. */
function integerOf(text: string): number {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0[0-7]*|\d+)/i.exec(text) ?? [];
  if (!digits) return Number.NaN;
  const size = BigInt(digits.replace(/^0(?=\d)/, '0o'));
  return Number(BigInt.asIntN(32, sign === '-' ? -size : size));
}

function read(key: string, value: string): string | null {
  if (/(^|\.)acks$/.test(key)) {
    // None and Leader are .NET's names. librdkafka starts with acks up to 1000, but brokers refuse more than 1.
    const named = lookUp({ all: -1, none: 0, leader: 1 }, value.toLowerCase());
    return acksOf(String(named ?? integerOf(value)))?.toString() ?? null;
  }
  const [, type, range = ''] = librdkafkaKey(key) ?? [];
  if (type === 'boolean') return flagOf(value)?.toString() ?? null;
  if (type === 'enum value')
    return range.split(', ').find((name) => name.toLowerCase() === value.toLowerCase()) ?? null;
  if (type !== 'integer' && type !== 'float') return value;
  const number = type === 'float' ? Number.parseFloat(value) : integerOf(value);
  const [min = 0, max = 0] = range.split(' .. ').map(Number);
  return number >= min && number <= max ? String(number) : null;
}

/** After rd_kafka_conf_finalize in rdkafka_conf.c. */
function resolve(values: Values): Outcome {
  const transactional = values.isSet('transactional.id');
  const asked = values.text('enable.idempotence') === 'true';
  const idempotent = asked || transactional;
  const acks = acksOf(values.text('acks')) ?? 'all';
  const timing = values.timing();
  const { transactionTimeoutMs } = timing;
  const deadline =
    transactional && !values.isSet('delivery.timeout.ms')
      ? transactionTimeoutMs
      : values.number('delivery.timeout.ms');
  const written = (name: SettingName): number => (values.isSet(name) ? values.number(name) : 0);
  const refusals: Remark<RefusalCode>[] = [];
  const refuse = (code: RefusalCode, name: SettingName, detail?: string | number): number =>
    refusals.push(values.remark(code, name, detail?.toString()));
  if (transactional && !asked && values.isSet('enable.idempotence'))
    refuse('transactionNeedsIdempotence', 'enable.idempotence');
  if (idempotent) {
    for (const key of LIBRDKAFKA.refusedWithIdempotence(idempotenceSettingsOf(values)).toReversed())
      refuse(IDEMPOTENCE_REFUSALS[key], key);
    if (written('queue.buffering.backpressure.threshold') > 1)
      refuse('idempotenceNeedsValue', 'queue.buffering.backpressure.threshold', 1);
    if (values.text('queuing.strategy') === 'lifo')
      refuse('idempotenceNeedsValue', 'queuing.strategy', 'fifo');
  } else if (values.text('enable.gapless.guarantee') === 'true')
    refuse('needsIdempotence', 'enable.gapless.guarantee');
  if (transactional) {
    // The sum is one of C's ints.
    const longest = (transactionTimeoutMs + 100) | 0;
    if (values.isSet('socket.timeout.ms') && written('socket.timeout.ms') > longest)
      refuse('socketTimeoutAboveTransaction', 'socket.timeout.ms', transactionTimeoutMs);
    if (deadline > transactionTimeoutMs)
      refuse('deliveryTimeoutAboveTransaction', 'delivery.timeout.ms', transactionTimeoutMs);
  }
  if (deadline > 0 && deadline <= written('linger.ms'))
    refuse('deliveryTimeoutBelowLinger', 'delivery.timeout.ms', values.text('linger.ms'));
  if (values.number('reconnect.backoff.max.ms') < values.number('reconnect.backoff.ms'))
    refuse('backoffCapTooLow', 'reconnect.backoff.max.ms', values.text('reconnect.backoff.ms'));
  return {
    refusals,
    notes:
      idempotent && !transactional && deadline > 0
        ? [{ code: 'librdkafkaIdempotence', key: 'enable.idempotence' }]
        : [],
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
  version: KEY_LISTS.librdkafka.version,
  ownSettings: LIBRDKAFKA_SETTINGS,
  defaults: () => LIBRDKAFKA.defaults,
  resolve,
  read,
  flag: flagOf,
};
