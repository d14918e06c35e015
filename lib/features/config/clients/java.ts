import { writtenProperties } from '@/lib/core/clients/common';
import { JAVA } from '@/lib/core/clients/java';
import { INT32_MAX } from '@/lib/limits';
import { IN_FLIGHT, JAVA_SETTINGS, type NoteCode, type RefusalCode, type Remark } from '../types';
import {
  acksOf,
  type ClientRules,
  type Defaults,
  flagOf,
  IDEMPOTENCE_REFUSALS,
  idempotenceSettingsOf,
  isAtLeast,
  type Outcome,
  type Values,
  wholeNumber,
} from './client';
import { javaType, KEY_LISTS } from './keys';

/** These two releases declare idempotence on by default, and a bug leaves it off. */
export const hasIdempotenceBug = (version: string): boolean => version === '3.0.0' || version === '3.1.0';

/** The profile is that of the newest release. These are the defaults from before each change, newest first. */
const EARLIER_DEFAULTS: [changedIn: string, before: Defaults][] = [
  ['4.0.0', { 'linger.ms': '0', 'metadata.recovery.strategy': 'none' }],
  ['3.7.0', { 'retry.backoff.max.ms': undefined }],
  ['3.0.0', { acks: '1', 'enable.idempotence': 'false' }],
  ['2.1.0', { retries: '0', 'delivery.timeout.ms': undefined }],
];

function defaults(version: string): Defaults {
  const earlier = EARLIER_DEFAULTS.filter(([changedIn]) => !isAtLeast(version, changedIn));
  const bug = hasIdempotenceBug(version) ? { 'enable.idempotence': 'false' } : {};
  return writtenProperties(Object.assign({}, JAVA.defaults, ...earlier.map(([, before]) => before), bug));
}

/** The written settings that idempotence cannot live with. */
function conflicts(values: Values): Remark<RefusalCode>[] {
  const refused = JAVA.refusedWithIdempotence(idempotenceSettingsOf(values));
  return (['retries', 'acks', IN_FLIGHT] as const)
    .filter((name) => refused.includes(name) && values.isSet(name))
    .map((name) => values.remark(IDEMPOTENCE_REFUSALS[name], name));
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
  const [shortest = 0] =
    JAVA.rangeOf('delivery.timeout.ms', {
      lingerMs: values.number('linger.ms'),
      requestTimeoutMs: values.number('request.timeout.ms'),
      transactionTimeoutMs: null,
    }) ?? [];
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
  releases: [KEY_LISTS.java.version, '3.9.1', '3.6.2', '3.1.0', '3.0.0', '2.8.2', '2.0.1'],
  ownSettings: [...JAVA_SETTINGS, 'commit.interval.ms'],
  defaults,
  resolve,
  read,
  flag,
};
