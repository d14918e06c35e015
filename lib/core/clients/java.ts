import { INT32_MAX } from '@/lib/limits';
import { idempotenceConflicts, ownProducerSettings, SEQUENCE_REUSED, writtenProperties } from './common';
import type { ChildProfile } from './types';

export const JAVA: ChildProfile = {
  id: 'java',
  name: 'Java',
  version: '4.3.1',
  defaults: {
    acks: 'all',
    'enable.idempotence': 'true',
    retries: String(INT32_MAX),
    'max.in.flight.requests.per.connection': '5',
    'delivery.timeout.ms': '120000',
    'request.timeout.ms': '30000',
    'linger.ms': '5',
    'retry.backoff.ms': '100',
    'retry.backoff.max.ms': '1000',
    'transaction.timeout.ms': '60000',
    'max.block.ms': '60000',
    'metadata.recovery.strategy': 'rebootstrap',
    'metadata.recovery.rebootstrap.trigger.ms': '300000',
    'isolation.level': 'read_uncommitted',
    'enable.auto.commit': 'true',
  },
  timeoutNoticedWithinMs: 100,
  refusedWithIdempotence: idempotenceConflicts,
  rangeOf: (key, { lingerMs, requestTimeoutMs }) =>
    key === 'delivery.timeout.ms' ? [Math.min(INT32_MAX, lingerMs + requestTimeoutMs), INT32_MAX] : undefined,
  producerProperties: (settings) =>
    writtenProperties({ ...settings, ...ownProducerSettings(JAVA, settings) }),
  consumerProperties: (settings) =>
    writtenProperties({ ...settings, 'auto.offset.reset': 'earliest', 'allow.auto.create.topics': false }),
  defects: [SEQUENCE_REUSED],
};
