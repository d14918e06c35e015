import { INT32_MAX } from '@/lib/limits';
import { IN_FLIGHT, type Wanted } from '../types';
import { asWritten, flag, instead, read } from './called';
import type { ClientRules, Outcome, Values } from './client';
import { byTheCode, type ConsumerRules, committing, isAutoCommit, timeFor } from './consumer-rules';

const VERSION = '0.14.0';

/** After the signatures of AIOKafkaProducer and AIOKafkaConsumer. */
const DEFAULTS = {
  acks: '1',
  'enable.idempotence': 'false',
  'request.timeout.ms': '40000',
  'linger.ms': '0',
  'retry.backoff.ms': '100',
  'transaction.timeout.ms': '60000',
  'isolation.level': 'read_uncommitted',
  'enable.auto.commit': 'true',
  'auto.offset.reset': 'latest',
  'auto.commit.interval.ms': '5000',
  'max.poll.interval.ms': '300000',
};

/** It counts no retries: a batch is sent again until it is older than the request's timeout, and with idempotence for ever. */
function resolve(values: Values): Outcome {
  const written = asWritten(values);
  const idempotent = written.idempotent || written.transactional;
  const isRefused = idempotent && values.isSet('acks') && written.acks !== 'all';
  return {
    effective: {
      ...written,
      idempotent,
      acks: idempotent ? 'all' : written.acks,
      retries: INT32_MAX,
      inFlight: 1,
    },
    refusals: isRefused ? [values.remark('idempotenceNeedsAcks', 'acks')] : [],
    notes: [],
  };
}

export const aiokafka: ClientRules = {
  version: VERSION,
  ownSettings: [],
  defaults: () => DEFAULTS,
  resolve,
  read,
  flag,
  hasOutage: () => false,
  adapt: (wanted): Wanted[] => instead(wanted, { retries: null, [IN_FLIGHT]: null }),
};

export const aiokafkaConsumer: ConsumerRules = {
  version: VERSION,
  defaults: () => DEFAULTS,
  read,
  commit: (values) =>
    isAutoCommit(values)
      ? committing(values, 'auto-early', 'commitsInBackground', 'enable.auto.commit')
      : byTheCode(values),
  recordTime: (values) => timeFor(values, 'max.poll.interval.ms'),
  cure: [['enable.auto.commit', 'false']],
};
