import type { Control, FieldValue } from '@/components/ui/fields';
import { ASSIGNORS } from '@/lib/core/clients/types';
import { overlayProducer } from '@/lib/core/scenario/changes';
import type { Scenario } from '@/lib/core/scenario/types';
import { type Section, type SettingPath, splitPath } from '@/lib/features/lessons/differences';
import type { settings } from '@/lib/i18n/en/settings';
import { INT32_MAX, LIMITS } from '@/lib/limits';
import { tidied } from './consumer-fields';

type SettingField = [hint: keyof typeof settings.hint, control: Control];

const flag: Control = { type: 'flag' };

export function whole(min: number, max: number): Control & { type: 'number' } {
  return { type: 'number', min, max };
}

function choice(...choices: (string | number)[]): Control {
  return { type: 'choice', choices };
}

export const SETTING_FIELDS: { [Name in Section]: Record<keyof NonNullable<Scenario[Name]>, SettingField> } =
  {
    producer: {
      acks: ['acks', choice(0, 1, 'all')],
      retries: ['retries', whole(0, INT32_MAX)],
      'enable.idempotence': ['idempotence', flag],
      'transactional.id': ['transactionalId', { type: 'text', maxLength: 200 }],
      'max.in.flight.requests.per.connection': ['inFlight', whole(1, INT32_MAX)],
      'request.timeout.ms': ['requestTimeout', whole(1, LIMITS.durationMs)],
      'retry.backoff.ms': ['backoff', whole(0, LIMITS.durationMs)],
      'linger.ms': ['linger', { ...whole(0, LIMITS.durationMs), empty: '0' }],
      'delivery.timeout.ms': ['deliveryTimeout', { ...whole(1, LIMITS.durationMs), empty: '120000' }],
      'transaction.timeout.ms': ['transactionTimeout', whole(1, LIMITS.durationMs)],
    },
    topic: {
      partitions: ['partitions', whole(1, LIMITS.partitions)],
      'replication.factor': ['replicas', whole(1, 32_767)],
      'min.insync.replicas': ['minIsr', whole(1, 32_767)],
      'unclean.leader.election.enable': ['unclean', flag],
    },
    application: {
      messages: ['messages', whole(1, LIMITS.recordedMessages)],
      intervalMs: ['interval', whole(0, LIMITS.durationMs)],
      batchSize: ['batchSize', whole(1, LIMITS.batchSize)],
      keys: ['keys', whole(0, LIMITS.messages)],
      awaitEachSend: ['awaitEachSend', flag],
      transactionSize: ['transactionSize', whole(1, LIMITS.messages)],
      onError: ['onError', choice('skip', 'resend', 'restart')],
      source: ['source', choice('outbox', 'memory')],
    },
    consumer: {
      'isolation.level': ['isolation', choice('read_committed', 'read_uncommitted')],
      commit: ['commit', choice('before', 'after', 'batch', 'auto', 'transaction')],
      output: ['output', flag],
      deduplicate: ['deduplicate', flag],
      start: ['start', choice('live', 'after-producer')],
      members: ['members', whole(1, LIMITS.members)],
      'auto.offset.reset': ['offsetReset', choice('earliest', 'latest')],
      bookingMs: ['bookingMs', whole(0, LIMITS.durationMs)],
      workers: ['workers', whole(1, LIMITS.workers)],
      onError: ['bookingError', choice('retry', 'skip', 'dead-letter')],
      attempts: ['attempts', whole(1, LIMITS.attemptsPerMessage)],
      static: ['static', flag],
      'session.timeout.ms': ['sessionTimeout', whole(1000, 1_800_000)],
      'heartbeat.interval.ms': ['heartbeat', whole(10, LIMITS.durationMs)],
      'auto.commit.interval.ms': ['autoCommitInterval', whole(1, LIMITS.durationMs)],
      'max.poll.interval.ms': ['pollInterval', whole(100, LIMITS.durationMs)],
      'max.poll.records': ['pollRecords', whole(1, INT32_MAX)],
      'group.protocol': ['groupProtocol', choice('classic', 'consumer')],
      'partition.assignment.strategy': ['assignors', choice(...ASSIGNORS)],
    },
    network: {
      latencyMs: ['latency', whole(0, LIMITS.durationMs)],
      transactionProtocol: ['transactionProtocol', { ...whole(1, 2), empty: '2' }],
    },
  };

export function fieldOf(path: SettingPath): SettingField {
  const [section, key] = splitPath(path);
  return (SETTING_FIELDS[section] as Record<string, SettingField>)[key] as SettingField;
}

/** In the order of the form. */
export function pathsOf(section: Section): SettingPath[] {
  return Object.keys(SETTING_FIELDS[section]).map((key) => `${section}/${key}` as SettingPath);
}

/** Follows a scenario file: a transactional id implies idempotence, and a consumer's transaction an output. */
export function withSetting(scenario: Scenario, section: Section, key: string, value: FieldValue): Scenario {
  if (section === 'producer')
    return { ...scenario, producer: overlayProducer(scenario.producer, { [key]: value }) };
  if (section !== 'consumer' || !scenario.consumer)
    return { ...scenario, [section]: { ...scenario[section], [key]: value } };
  const implied = key === 'commit' && value === 'transaction' ? { output: true } : {};
  return { ...scenario, consumer: tidied({ ...scenario.consumer, [key]: value, ...implied }) };
}
