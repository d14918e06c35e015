import { INT32_MAX } from '@/lib/limits';
import {
  IN_FLIGHT,
  JAVA_SETTINGS,
  type NoteCode,
  type RefusalCode,
  type Remark,
  type SettingName,
} from '../types';
import {
  acksOf,
  type ClientRules,
  type Defaults,
  flagOf,
  isAtLeast,
  type Outcome,
  type Values,
  wholeNumber,
} from './client';
import { javaType, KEY_LISTS } from './keys';

/** These two releases declare idempotence on by default, and a bug leaves it off. */
export const hasIdempotenceBug = (version: string): boolean => version === '3.0.0' || version === '3.1.0';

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
    'max.block.ms': '60000',
    'metadata.recovery.strategy': isAtLeast(version, '4.0.0') ? 'rebootstrap' : 'none',
    'metadata.recovery.rebootstrap.trigger.ms': '300000',
    'isolation.level': 'read_uncommitted',
    'enable.auto.commit': 'true',
  };
}

/** The written settings that idempotence cannot live with. */
function conflicts(values: Values): Remark<RefusalCode>[] {
  const rules: [SettingName, boolean, RefusalCode][] = [
    ['retries', values.number('retries') === 0, 'idempotenceNeedsRetries'],
    ['acks', acksOf(values.text('acks')) !== 'all', 'idempotenceNeedsAcks'],
    [IN_FLIGHT, values.number(IN_FLIGHT) > 5, 'tooManyInFlight'],
  ];
  return rules
    .filter(([name, broken]) => broken && values.isSet(name))
    .map(([name, , code]) => values.remark(code, name));
}

function idempotence(values: Values, version: string): Pick<Outcome, 'refusals' | 'notes'> & { on: boolean } {
  const isWritten = values.isSet('enable.idempotence');
  const wanted = values.text('enable.idempotence').toLowerCase() === 'true';
  const against = conflicts(values);
  if (isWritten && !wanted) {
    const refusals = values.isSet('transactional.id')
      ? [values.remark<RefusalCode>('transactionNeedsIdempotence', 'enable.idempotence')]
      : [];
    return { on: false, refusals, notes: [] };
  }
  if (isWritten || values.isSet('transactional.id')) return { on: true, refusals: against, notes: [] };
  if (!wanted) {
    const notes = hasIdempotenceBug(version)
      ? [values.remark<NoteCode>('idempotenceBug', 'enable.idempotence', version)]
      : [];
    return { on: false, refusals: [], notes };
  }
  // From 4.0 on, too many requests in flight are an error even where acks or retries switch idempotence off.
  const refusals = against.filter(({ code }) => code === 'tooManyInFlight' && isAtLeast(version, '4.0.0'));
  const notes = against
    .slice(0, 1)
    .map((conflict): Remark<NoteCode> => ({ ...conflict, code: 'idempotenceSilentlyOff' }));
  return { on: against.length === 0, refusals, notes };
}

function resolve(values: Values, version: string): Outcome {
  const { on, refusals, notes } = idempotence(values, version);
  const hasDeadline = isAtLeast(version, '2.1.0');
  const shortest = Math.min(INT32_MAX, values.number('linger.ms') + values.number('request.timeout.ms'));
  if (hasDeadline && values.isSet('delivery.timeout.ms') && values.number('delivery.timeout.ms') < shortest) {
    refusals.push(values.remark('deliveryTimeoutTooShort', 'delivery.timeout.ms', String(shortest)));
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
      metadata: {
        waitMs: values.number('max.block.ms'),
        droppedAfterMs:
          values.text('metadata.recovery.strategy').toLowerCase() === 'rebootstrap'
            ? values.number('metadata.recovery.rebootstrap.trigger.ms')
            : null,
      },
      inFlight: values.number(IN_FLIGHT),
      deliveryTimeoutMs: hasDeadline ? Math.max(shortest, values.number('delivery.timeout.ms')) : null,
      ...(!hasDeadline && { expiryMs: shortest }),
      backoffMaxMs: isAtLeast(version, '3.7.0') ? timing.backoffMaxMs : timing.backoffMs,
    },
  };
}

const flag = (value: string): boolean | null => flagOf(value.toLowerCase());

/** Of a key that is no setting, only the type is checked. */
function read(key: string, value: string): string | null {
  if (key === 'acks') return acksOf(value) === null ? null : value;
  const type = javaType(key, 'producer') ?? javaType(key, 'streams');
  if (type === 'boolean') return flag(value)?.toString() ?? null;
  if (type !== 'int' && type !== 'long') return value;
  const max = type === 'int' ? INT32_MAX : 2 ** 63;
  const isSetting = /^(retries|commit\.interval\.ms|(linger|retry|delivery|request|max\.block)\..*)$/.test(
    key,
  );
  return wholeNumber(value, key === IN_FLIGHT ? 1 : isSetting ? 0 : -max, max);
}

export const java: ClientRules = {
  version: KEY_LISTS.java.version,
  ownSettings: [...JAVA_SETTINGS, 'commit.interval.ms'],
  defaults,
  resolve,
  read,
  flag,
};
