import { INT32_MAX } from '@/lib/limits';
import {
  IN_FLIGHT,
  type NoteCode,
  type RefusalCode,
  type Remark,
  type SettingName,
  type Wanted,
} from '../types';
import { asWritten, flag, instead, isOn, read } from './called';
import { type ClientRules, type Defaults, isAtLeast, type Outcome, type Values } from './client';
import { byTheCode, type ConsumerRules, committing, isAutoCommit, timeFor } from './consumer-rules';

const VERSION = '3.0.12';
/** The release that brought idempotence, transactions and a deadline; and the one that made idempotence the default. */
const [IDEMPOTENCE, SAFE_DEFAULTS] = ['2.2.0', '3.0.0'];
const NEW_IN_2_2 = [
  'enable.idempotence',
  'transactional.id',
  'delivery.timeout.ms',
  'transaction.timeout.ms',
] as const;

/** After DEFAULT_CONFIG of KafkaProducer and KafkaConsumer. */
function defaults(version: string): Defaults {
  const [hasIdempotence, isSafe] = [isAtLeast(version, IDEMPOTENCE), isAtLeast(version, SAFE_DEFAULTS)];
  return {
    acks: isSafe ? 'all' : '1',
    'enable.idempotence': String(isSafe),
    retries: hasIdempotence ? String(INT32_MAX) : '0',
    [IN_FLIGHT]: '5',
    ...(hasIdempotence && { 'delivery.timeout.ms': '120000', 'transaction.timeout.ms': '60000' }),
    'request.timeout.ms': '30000',
    'linger.ms': '0',
    'retry.backoff.ms': '100',
    'max.block.ms': '60000',
    'isolation.level': 'read_uncommitted',
    'enable.auto.commit': 'true',
    'auto.offset.reset': 'latest',
    'auto.commit.interval.ms': '5000',
    'max.poll.interval.ms': '300000',
    'max.poll.records': '500',
  };
}

function lacking(values: Values, version: string, names: readonly SettingName[]): Remark<RefusalCode>[] {
  if (isAtLeast(version, IDEMPOTENCE)) return [];
  const all = names.map((name) =>
    values.remark<RefusalCode>('notInThisRelease', name, `kafka-python ${version}`),
  );
  // It stops at the keyword, even if that is None.
  return all.filter(({ line }) => line !== undefined);
}

/** The written settings that idempotence cannot live with. */
function conflicts(values: Values, version: string): Remark<RefusalCode>[] {
  const most = isAtLeast(version, SAFE_DEFAULTS) ? 5 : 1;
  const api = values.text('api.version');
  const rules: [RefusalCode, SettingName, boolean, string?][] = [
    ['idempotenceNeedsAcks', 'acks', values.text('acks') !== 'all'],
    ['idempotenceNeedsRetries', 'retries', values.number('retries') === 0],
    ['idempotenceNeedsValue', IN_FLIGHT, values.number(IN_FLIGHT) > most, String(most)],
    ['versionTooOld', 'api.version', api !== 'auto' && !isAtLeast(api, '0.11.0'), '0.11'],
  ];
  return rules
    .filter(([, name, applies]) => applies && values.isSet(name))
    .map(([code, name, , detail]) => values.remark(code, name, detail));
}

function notesOf(values: Values, version: string, silencing?: Remark<RefusalCode>): Remark<NoteCode>[] {
  const reliesOnDefaults =
    !values.isSet('retries') || (!values.isSet('acks') && isAtLeast(version, SAFE_DEFAULTS));
  const isDemanded =
    values.isSet('transactional.id') ||
    (values.isSet('enable.idempotence') && isOn(values, 'enable.idempotence'));
  const isImplied = isOn(values, 'enable.idempotence') && !silencing;
  const differs = !isDemanded && values.text('acks') !== '0' && (reliesOnDefaults || isImplied);
  return [
    ...(silencing ? [values.remark<NoteCode>('switchesIdempotenceOff', silencing.key as SettingName)] : []),
    ...(isAtLeast(version, IDEMPOTENCE)
      ? []
      : [{ code: 'noIdempotence' as const, key: 'enable.idempotence' }]),
    ...(differs ? [{ code: 'defaultsChanged' as const, key: '', detail: version }] : []),
  ];
}

/** After KafkaProducer.__init__. */
function resolve(values: Values, version: string): Outcome {
  const written = asWritten(values);
  const against = conflicts(values, version);
  const isWritten = values.isSet('enable.idempotence');
  const isDemanded = written.transactional || (isWritten && written.idempotent);
  const idempotent = isDemanded || (written.idempotent && against.length === 0);
  const deadline = isAtLeast(version, IDEMPOTENCE) ? values.number('delivery.timeout.ms') : null;
  const shortest = values.number('linger.ms') + values.number('request.timeout.ms');
  const refusals = [...lacking(values, version, NEW_IN_2_2), ...(isDemanded ? against : [])];
  if (written.transactional && isWritten && !written.idempotent)
    refusals.push(values.remark('transactionNeedsIdempotence', 'enable.idempotence'));
  if (
    deadline !== null &&
    deadline < shortest &&
    !(values.isOpen('request.timeout.ms') || values.isOpen('linger.ms'))
  )
    refusals.push(values.remark('deliveryTimeoutTooShort', 'delivery.timeout.ms', String(shortest)));
  return {
    refusals,
    notes: notesOf(values, version, written.idempotent && !isDemanded ? against[0] : undefined),
    undecided:
      idempotent && !isDemanded && values.isOpen('api.version')
        ? [values.remark('versionDecides', 'api.version')]
        : [],
    effective: {
      ...written,
      idempotent,
      acks: idempotent ? 'all' : written.acks,
      inFlight: idempotent && !isAtLeast(version, SAFE_DEFAULTS) ? 1 : written.inFlight,
      deliveryTimeoutMs: deadline,
      metadata: { waitMs: values.number('max.block.ms'), droppedAfterMs: null },
    },
  };
}

export const kafkaPython: ClientRules = {
  version: VERSION,
  releases: [VERSION, '2.3.0', '2.1.5'],
  ownSettings: ['max.block.ms', 'api.version'],
  defaults,
  resolve,
  read,
  flag,
  hasOutage: ({ deliveryTimeoutMs }) => deliveryTimeoutMs !== null,
  lacksIdempotence: (version) => !isAtLeast(version, IDEMPOTENCE),
  /** Without a deadline, endless retries would never report a failure. */
  adapt: (wanted, { clientVersion }): Wanted[] =>
    isAtLeast(clientVersion, IDEMPOTENCE) ? wanted : instead(wanted, { retries: '150' }),
};

export const kafkaPythonConsumer: ConsumerRules = {
  version: VERSION,
  defaults,
  read,
  commit: (values) =>
    isAutoCommit(values)
      ? committing(values, 'auto', 'commitsInPoll', 'enable.auto.commit')
      : byTheCode(values),
  refusals: (values, version) => lacking(values, version, ['isolation.level']),
  recordTime: (values) => timeFor(values, 'max.poll.interval.ms', values.number('max.poll.records')),
  cure: [['enable.auto.commit', 'false']],
};
