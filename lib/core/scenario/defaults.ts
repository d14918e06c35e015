import type { ConsumerSettings, Scenario } from './types';

export const DEFAULT_SCENARIO: Scenario = {
  version: 1,
  title: '',
  seed: 1,
  client: 'kafkajs',
  topic: {
    partitions: 1,
    'replication.factor': 3,
    'min.insync.replicas': 2,
    'unclean.leader.election.enable': false,
  },
  producer: {
    acks: 'all',
    retries: 5,
    'retry.backoff.ms': 100,
    'request.timeout.ms': 2000,
    'enable.idempotence': false,
    'max.in.flight.requests.per.connection': 5,
    'transactional.id': null,
    'transaction.timeout.ms': 60_000,
  },
  application: {
    messages: 10,
    intervalMs: 0,
    batchSize: 1,
    keys: 1,
    awaitEachSend: true,
    transactionSize: 5,
    onError: 'skip',
    source: 'outbox',
  },
  network: { latencyMs: 0 },
  changes: [],
  faults: [],
  expect: {},
};

export const DEFAULT_CONSUMER: ConsumerSettings = {
  'isolation.level': 'read_committed',
  commit: 'after',
  output: false,
  deduplicate: false,
  start: 'live',
  members: 1,
  'auto.offset.reset': 'earliest',
  bookingMs: 0,
  workers: 1,
  onError: 'retry',
  attempts: 3,
  static: false,
};
