import { IN_FLIGHT, type RefusalCode, type Remark, type SettingName, type Wanted } from '../types';
import { asWritten, flag, instead, isOn, read, unheardErrors } from './called';
import { type ClientRules, isAtLeast, type Outcome, type Values } from './client';
import { byTheCode, type ConsumerRules, committing, isAutoCommit, slowHeartbeat } from './consumer-rules';

const VERSION = '1.62.0';

/** After NewConfig in config.go. */
const DEFAULTS = {
  acks: '1',
  'enable.idempotence': 'false',
  retries: '3',
  [IN_FLIGHT]: '5',
  'retry.backoff.ms': '100',
  'transaction.timeout.ms': '60000',
  'return.successes': 'false',
  'return.errors': 'true',
  'api.version': '2.8.0',
  'isolation.level': 'read_uncommitted',
  'enable.auto.commit': 'true',
  'auto.offset.reset': 'latest',
  'auto.commit.interval.ms': '1000',
  'session.timeout.ms': '10000',
  'heartbeat.interval.ms': '3000',
};

/** After Config.Validate, which looks at the producer's settings also for a consumer. */
function conflicts(values: Values): Remark<RefusalCode>[] {
  const idempotent = isOn(values, 'enable.idempotence');
  const isOld = !isAtLeast(values.text('api.version'), '0.11.0');
  // An application that has a key for idempotence has to set this one with it.
  const isLeftToCode = values.isAssumed('enable.idempotence') && !values.isSet(IN_FLIGHT);
  const rules: [RefusalCode, SettingName, boolean, string?][] = [
    ['idempotenceNeedsAcks', 'acks', idempotent && values.text('acks') !== 'all'],
    ['idempotenceNeedsRetries', 'retries', idempotent && values.number('retries') === 0],
    ['needsOneOpenRequest', IN_FLIGHT, idempotent && values.number(IN_FLIGHT) > 1 && !isLeftToCode],
    ['transactionNeedsIdempotence', 'enable.idempotence', !idempotent && values.isSet('transactional.id')],
    [
      'versionTooOld',
      'api.version',
      isOld && (idempotent || values.text('isolation.level') === 'read_committed'),
      '0.11',
    ],
  ];
  return rules
    .filter(([, name, applies]) => applies && !values.isOpen(name))
    .map(([code, name, , detail]) => values.remark(code, name, detail));
}

function resolve(values: Values): Outcome {
  const effective = asWritten(values);
  const needed = values.text('async') === 'false' ? (['return.successes', 'return.errors'] as const) : [];
  const unheard = needed.filter((name) => !isOn(values, name) && !values.isOpen(name));
  return {
    effective: { ...effective, inFlight: effective.idempotent ? 1 : effective.inFlight },
    refusals: [
      ...conflicts(values),
      ...unheard.map((name) => values.remark<RefusalCode>('syncNeedsReturn', name)),
    ],
    ...unheardErrors(values, 'return.errors', needed.length === 0 && !isOn(values, 'return.errors')),
  };
}

export const sarama: ClientRules = {
  version: VERSION,
  ownSettings: ['async', 'return.successes', 'return.errors', 'api.version'],
  defaults: () => DEFAULTS,
  resolve,
  read,
  flag,
  hasOutage: () => false,
  /** It sets memory aside for each retry, so their number must stay small. These outlast a failover. */
  adapt: (wanted): Wanted[] => instead(wanted, { retries: '150', [IN_FLIGHT]: '1' }),
};

export const saramaConsumer: ConsumerRules = {
  version: VERSION,
  defaults: () => DEFAULTS,
  read,
  commit: (values) =>
    isAutoCommit(values)
      ? committing(values, 'manual', 'commitsMarks', 'enable.auto.commit')
      : byTheCode(values),
  refusals: (values) => [...conflicts(values), ...slowHeartbeat(values)],
  cure: [],
};
