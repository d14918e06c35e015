import { INT32_MAX } from '@/lib/limits';
import { idempotenceConflicts, ownProducerSettings, SEQUENCE_REUSED, writtenProperties } from './common';
import type { ChildProfile } from './types';

/** The release of PyPI's package that holds this librdkafka. */
export const CONFLUENT_KAFKA_VERSION = '2.16.2';

const LONGEST_SOCKET_TIMEOUT_MS = 300_000;

export const LIBRDKAFKA: ChildProfile = {
  id: 'librdkafka',
  name: 'librdkafka',
  version: '2.16.0',
  defaults: {
    acks: 'all',
    'enable.idempotence': 'false',
    retries: String(INT32_MAX),
    'max.in.flight.requests.per.connection': '1000000',
    'delivery.timeout.ms': '300000',
    'request.timeout.ms': '30000',
    'linger.ms': '5',
    'retry.backoff.ms': '100',
    'retry.backoff.max.ms': '1000',
    'reconnect.backoff.ms': '100',
    'reconnect.backoff.max.ms': '10000',
    'transaction.timeout.ms': '60000',
    'isolation.level': 'read_committed',
    'enable.auto.commit': 'true',
    'enable.auto.offset.store': 'true',
  },
  consumer: {
    defaults: {
      'session.timeout.ms': 45_000,
      'heartbeat.interval.ms': 3000,
      'auto.commit.interval.ms': 5000,
      'max.poll.interval.ms': 300_000,
      'group.protocol': 'classic',
      'partition.assignment.strategy': 'range,roundrobin',
    },
    assignors: ['range', 'roundrobin', 'cooperative-sticky'],
    hasStaticMembers: true,
    requestTimeoutMs: 60_000,
    pollIntervalBoundsSession: true,
    refusesMixedAssignors: true,
  },
  // Each broker's thread looks for overdue requests once a second.
  timeoutNoticedWithinMs: 1100,
  refusedWithIdempotence: idempotenceConflicts,
  rangeOf: (key, { lingerMs, transactionTimeoutMs }) => {
    const ranges: Record<string, [number, number]> = {
      'retry.backoff.ms': [1, 300_000],
      'request.timeout.ms': [
        10,
        Math.min(LONGEST_SOCKET_TIMEOUT_MS, (transactionTimeoutMs ?? INT32_MAX) + 100),
      ],
      'max.in.flight.requests.per.connection': [1, 1_000_000],
      'transaction.timeout.ms': [1000, INT32_MAX],
      'linger.ms': [0, Math.min(900_000, (transactionTimeoutMs ?? INT32_MAX) - 1)],
      'delivery.timeout.ms': [lingerMs + 1, transactionTimeoutMs ?? INT32_MAX],
    };
    return ranges[key];
  },
  producerProperties: (settings) =>
    writtenProperties({
      ...settings,
      ...ownProducerSettings(LIBRDKAFKA, settings),
      // Its request.timeout.ms only tells the broker how long to wait. This one makes the client give up.
      'socket.timeout.ms': settings['request.timeout.ms'],
      // Keys go where Java sends them.
      partitioner: 'murmur2_random',
    }),
  consumerProperties: ({ 'fetch.max.wait.ms': waitMs, ...settings }) =>
    writtenProperties({ ...settings, 'fetch.wait.max.ms': waitMs }),
  defects: [
    SEQUENCE_REUSED,
    {
      code: 'librdkafka-epoch-changed',
      symptom: 'epoch-changed',
      kind: 'defect',
      explains: 'duplicated',
      onlyIfHarmful: true,
    },
    {
      code: 'librdkafka-close-skips-records',
      symptom: 'close-skips-records',
      kind: 'defect',
      explains: 'ledger.lost',
      onlyIfHarmful: true,
    },
  ],
};
