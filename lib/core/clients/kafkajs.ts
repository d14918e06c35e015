import { KAFKAJS_VERSION } from '@/lib/version';
import { idempotenceConflicts } from './common';
import type { Defect, KafkaJsSymptom, KnownClient } from './types';

const DEFECTS: (Omit<Defect, 'code'> & { symptom: KafkaJsSymptom })[] = [
  { symptom: 'aborted-sequence-reused', kind: 'defect', explains: 'lost', onlyIfHarmful: true },
  { symptom: 'sequence-reused', kind: 'defect', explains: 'lost' },
  { symptom: 'message-never-sent', kind: 'defect', explains: 'lost', onlyIfHarmful: true },
  { symptom: 'wrong-broker', kind: 'defect', explains: 'failed', causesRetries: true },
  { symptom: 'sequence-changed', kind: 'defect', explains: 'duplicated', onlyIfHarmful: true },
  { symptom: 'repartitioned-retry', kind: 'defect', explains: 'duplicated' },
  { symptom: 'idempotent-reorders', kind: 'defect', explains: 'reordered', onlyIfHarmful: true },
  { symptom: 'one-in-flight-reorders', kind: 'habit', explains: 'reordered', onlyIfHarmful: true },
  { symptom: 'sends-swapped', kind: 'defect', explains: 'reordered', onlyIfHarmful: true },
  { symptom: 'commit-not-retried', kind: 'habit', explains: 'writtenDespiteError' },
  { symptom: 'aborted-record-delivered', kind: 'defect', explains: 'phantom' },
  { symptom: 'zombie-not-fenced', kind: 'defect', explains: 'output.duplicated' },
  { symptom: 'resend-deduplicated', kind: 'habit', explains: null },
];

export const KAFKAJS: KnownClient = {
  id: 'kafkajs',
  name: 'KafkaJS',
  version: KAFKAJS_VERSION,
  defaults: {
    acks: '-1',
    'enable.idempotence': 'false',
    retries: '5',
    'connect.retries': '5',
    'connect.backoff.ms': '300',
    'connect.backoff.max.ms': '30000',
    'request.timeout.ms': '30000',
    'retry.backoff.ms': '300',
    'retry.backoff.max.ms': '30000',
    'transaction.timeout.ms': '60000',
    'isolation.level': 'read_committed',
    'enable.auto.commit': 'true',
  },
  consumer: {
    defaults: {
      'session.timeout.ms': 30_000,
      'heartbeat.interval.ms': 3000,
      'auto.commit.interval.ms': null,
      'partition.assignment.strategy': 'roundrobin',
    },
    assignors: ['roundrobin'],
    hasStaticMembers: false,
    requestTimeoutMs: 30_000,
  },
  refusedWithIdempotence: ({ acks, retries }) => idempotenceConflicts({ acks, retries }),
  rangeOf: () => undefined,
  timeoutNoticedWithinMs: 100,
  defects: DEFECTS.map((defect) => ({ ...defect, code: `kafkajs-${defect.symptom}` })),
};
