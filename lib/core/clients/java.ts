import { INT32_MAX } from '@/lib/limits';
import { idempotenceConflicts, ownProducerSettings, SEQUENCE_REUSED, writtenProperties } from './common';
import { ASSIGNORS, type ChildProfile } from './types';

/** `cooperative-sticky` is the class CooperativeStickyAssignor. */
export function assignorClasses(names: string): string {
  const classOf = (name: string): string =>
    name.replace('roundrobin', 'round-robin').replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
  return names
    .split(',')
    .map((name) => `org.apache.kafka.clients.consumer.${classOf(name)}Assignor`)
    .join();
}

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
  consumer: {
    defaults: {
      'session.timeout.ms': 45_000,
      'heartbeat.interval.ms': 3000,
      'auto.commit.interval.ms': 5000,
      'max.poll.interval.ms': 300_000,
      'max.poll.records': 500,
      'group.protocol': 'classic',
      'partition.assignment.strategy': 'range,cooperative-sticky',
    },
    assignors: ASSIGNORS,
    hasStaticMembers: true,
    requestTimeoutMs: 30_000,
  },
  timeoutNoticedWithinMs: 100,
  refusedWithIdempotence: idempotenceConflicts,
  rangeOf: (key, { lingerMs, requestTimeoutMs }) =>
    key === 'delivery.timeout.ms' ? [Math.min(INT32_MAX, lingerMs + requestTimeoutMs), INT32_MAX] : undefined,
  producerProperties: (settings) =>
    writtenProperties({ ...settings, ...ownProducerSettings(JAVA, settings) }),
  consumerProperties: ({ 'partition.assignment.strategy': assignors, ...settings }) =>
    writtenProperties({
      ...settings,
      'partition.assignment.strategy': assignors && assignorClasses(String(assignors)),
      'allow.auto.create.topics': false,
    }),
  defects: [SEQUENCE_REUSED],
};
