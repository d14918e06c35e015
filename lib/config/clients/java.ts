import { type Finding, IN_FLIGHT, type NoteCode, type RefusalCode, type SettingName } from '../types';
import {
  acksOf,
  type ClientRules,
  type Defaults,
  INT32_MAX,
  isAtLeast,
  lookUp,
  type Outcome,
  type Values,
} from './client';

/** These two releases declare idempotence on by default, and a bug leaves it off. */
const hasIdempotenceBug = (version: string): boolean => version === '3.0.0' || version === '3.1.0';

function defaults(version: string): Defaults {
  const is3 = isAtLeast(version, '3.0.0');
  const hasDeadline = isAtLeast(version, '2.1.0');
  return {
    acks: is3 ? 'all' : '1',
    'enable.idempotence': String(is3 && !hasIdempotenceBug(version)),
    retries: String(hasDeadline ? INT32_MAX : 0),
    [IN_FLIGHT]: '5',
    ...(hasDeadline && { 'delivery.timeout.ms': '120000' }),
    'request.timeout.ms': '30000',
    'linger.ms': isAtLeast(version, '4.0.0') ? '5' : '0',
    'retry.backoff.ms': '100',
    ...(isAtLeast(version, '3.7.0') && { 'retry.backoff.max.ms': '1000' }),
    'transaction.timeout.ms': '60000',
    'isolation.level': 'read_uncommitted',
    'enable.auto.commit': 'true',
  };
}

/** The written settings that idempotence cannot live with. */
function conflicts(values: Values): Finding<RefusalCode>[] {
  const rules: [SettingName, boolean, RefusalCode][] = [
    ['retries', values.number('retries') === 0, 'idempotenceNeedsRetries'],
    ['acks', acksOf(values.text('acks')) !== 'all', 'idempotenceNeedsAcks'],
    [IN_FLIGHT, values.number(IN_FLIGHT) > 5, 'tooManyInFlight'],
  ];
  return rules
    .filter(([name, broken]) => broken && values.isSet(name))
    .map(([name, , code]) => values.finding(code, name));
}

function idempotence(values: Values, version: string): Pick<Outcome, 'refusals' | 'notes'> & { on: boolean } {
  const isWritten = values.isSet('enable.idempotence');
  const wanted = values.text('enable.idempotence').toLowerCase() === 'true';
  const against = conflicts(values);
  if (isWritten && !wanted) {
    const refusals = values.isSet('transactional.id')
      ? [values.finding<RefusalCode>('transactionNeedsIdempotence', 'enable.idempotence')]
      : [];
    return { on: false, refusals, notes: [] };
  }
  if (isWritten || values.isSet('transactional.id')) return { on: true, refusals: against, notes: [] };
  if (!wanted) {
    const notes = hasIdempotenceBug(version)
      ? [values.finding<NoteCode>('idempotenceBug', 'enable.idempotence', version)]
      : [];
    return { on: false, refusals: [], notes };
  }
  // From 4.0 on, too many requests in flight are an error even where acks or retries switch idempotence off.
  const refusals = against.filter(({ code }) => code === 'tooManyInFlight' && isAtLeast(version, '4.0.0'));
  const notes = against
    .slice(0, 1)
    .map((conflict): Finding<NoteCode> => ({ ...conflict, code: 'idempotenceSilentlyOff' }));
  return { on: against.length === 0, refusals, notes };
}

function resolve(values: Values, version: string): Outcome {
  const { on, refusals, notes } = idempotence(values, version);
  const hasDeadline = isAtLeast(version, '2.1.0');
  const shortest = Math.min(INT32_MAX, values.number('linger.ms') + values.number('request.timeout.ms'));
  if (hasDeadline && values.isSet('delivery.timeout.ms') && values.number('delivery.timeout.ms') < shortest) {
    refusals.push(values.finding('deliveryTimeoutTooShort', 'delivery.timeout.ms', String(shortest)));
  }
  const timing = values.timing();
  return {
    refusals,
    notes,
    effective: {
      ...timing,
      acks: on ? 'all' : (acksOf(values.text('acks')) ?? 'all'),
      idempotent: on,
      transactional: values.isSet('transactional.id'),
      retries: on && !values.isSet('retries') ? INT32_MAX : values.number('retries'),
      connectRetries: null,
      inFlight: values.number(IN_FLIGHT),
      deliveryTimeoutMs: hasDeadline ? Math.max(shortest, values.number('delivery.timeout.ms')) : null,
      ...(!hasDeadline && { expiryMs: shortest }),
      backoffMaxMs: isAtLeast(version, '3.7.0') ? timing.backoffMaxMs : timing.backoffMs,
    },
  };
}

export const java: ClientRules = {
  version: '4.3.1',
  defaults,
  resolve,
  acks: acksOf,
  flag: (value) => lookUp({ true: true, false: false }, value.toLowerCase()),
  range: (name) => [name === IN_FLIGHT ? 1 : 0, /^(linger|retry\.)/.test(name) ? 2 ** 63 : INT32_MAX],
};
