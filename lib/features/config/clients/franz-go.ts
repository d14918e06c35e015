import { INT32_MAX } from '@/lib/limits';
import { IN_FLIGHT, type RefusalCode, type Remark, type SettingName, type Wanted } from '../types';
import { asWritten, flag, instead, isOn, read } from './called';
import type { ClientRules, Outcome, Values } from './client';
import { byTheCode, type Committing, type ConsumerRules, committing, isAutoCommit } from './consumer-rules';

const VERSION = '1.22.3';
const SHORTEST_DEADLINE_MS = 1000;

/** After defaultCfg in config.go. */
const DEFAULTS = {
  acks: 'all',
  'enable.idempotence': 'true',
  retries: String(INT32_MAX),
  [IN_FLIGHT]: '1',
  'linger.ms': '10',
  'retry.backoff.ms': '250',
  'retry.backoff.max.ms': '5000',
  'transaction.timeout.ms': '40000',
  'isolation.level': 'read_uncommitted',
  'enable.auto.commit': 'true',
  'auto.offset.reset': 'earliest',
  'auto.commit.interval.ms': '5000',
};

/** An application that has a key for acks has to switch idempotence off with it. */
function isIdempotent(values: Values): boolean {
  const isLeftToCode = values.isAssumed('acks') && !values.isSet('enable.idempotence');
  return isLeftToCode ? values.text('acks') === 'all' : isOn(values, 'enable.idempotence');
}

/** After cfg.validate. One client produces and consumes, so each of these stops both. */
function conflicts(values: Values): Remark<RefusalCode>[] {
  const idempotent = isIdempotent(values);
  const deadline = values.number('delivery.timeout.ms');
  const rules: [RefusalCode, SettingName, boolean, string?][] = [
    ['idempotenceNeedsAcks', 'acks', idempotent && values.text('acks') !== 'all'],
    ['inFlightNeedsNoIdempotence', IN_FLIGHT, idempotent && values.number(IN_FLIGHT) !== 1],
    ['transactionNeedsIdempotence', 'enable.idempotence', !idempotent && values.isSet('transactional.id')],
    ['deliveryTimeoutBelow', 'delivery.timeout.ms', deadline > 0 && deadline < SHORTEST_DEADLINE_MS, '1000'],
  ];
  return rules
    .filter(([, name, applies]) => applies && !values.isOpen(name) && !values.isOpen('enable.idempotence'))
    .map(([code, name, , detail]) => values.remark(code, name, detail));
}

function resolve(values: Values): Outcome {
  const written = asWritten(values);
  const idempotent = isIdempotent(values);
  return {
    effective: {
      ...written,
      idempotent,
      // With idempotence, a record whose fate is open is sent again whatever the limit.
      retries: Math.max(written.retries, idempotent ? 1 : 0),
      deliveryTimeoutMs: values.number('delivery.timeout.ms') || null,
    },
    refusals: conflicts(values),
    notes: [],
  };
}

export const franzGo: ClientRules = {
  version: VERSION,
  ownSettings: [],
  defaults: () => DEFAULTS,
  resolve,
  read,
  flag,
  /** A failed request for metadata uses up a retry too. */
  hasOutage: ({ retries }) => retries >= INT32_MAX,
  adapt: (wanted): Wanted[] => instead(wanted, { [IN_FLIGHT]: '1' }),
};

function commit(values: Values): Committing {
  const strategy = values.text('commit-strategy');
  // A transactional id switches auto-commit off.
  if (!isAutoCommit(values) || values.text('transactional.id') !== '') return byTheCode(values);
  if (strategy === 'greedy') return committing(values, 'auto-early', 'commitsGreedily', 'commit-strategy');
  return strategy === 'marks'
    ? committing(values, 'manual', 'commitsMarks', 'commit-strategy')
    : committing(values, 'auto', 'commitsEarlierPolls', 'enable.auto.commit');
}

export const franzGoConsumer: ConsumerRules = {
  version: VERSION,
  defaults: () => DEFAULTS,
  read,
  commit,
  refusals: conflicts,
  cure: [['commit-strategy', 'default']],
};
