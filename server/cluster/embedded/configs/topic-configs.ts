import { COMPRESSIONS, type Compression } from '@/server/wire/compression';
import { type Refusal, refusal } from '../refusal';
import {
  atLeast,
  between,
  type Configs,
  checkEach,
  type Definition,
  type Definitions,
  effective,
  entriesOf,
  LARGEST_LONG,
  oneOf,
} from './definition';

const isReplicaList = (value: string): boolean =>
  value === '*' || entriesOf(value).every((entry) => /^(\d+:\d+)?$/.test(entry));

function define(
  type: Definition['type'],
  fallback: string | null,
  synonym?: string,
  allows?: Definition['allows'],
): Definition {
  return { type, fallback, synonym, allows };
}

/** Every topic setting of Kafka, with its default, except that two replicas must be in sync. */
export const TOPIC_CONFIGS = {
  'cleanup.policy': define('list', 'delete', 'log.cleanup.policy', (value) =>
    entriesOf(value).every(oneOf('compact', 'delete')),
  ),
  'compression.gzip.level': define(
    'int',
    '-1',
    'compression.gzip.level',
    (level) => level === '-1' || between(1, 9)(level),
  ),
  'compression.lz4.level': define('int', '9', 'compression.lz4.level', between(1, 17)),
  'compression.type': define(
    'string',
    'producer',
    'compression.type',
    oneOf('producer', 'uncompressed', ...COMPRESSIONS.slice(1)),
  ),
  'compression.zstd.level': define('int', '3', 'compression.zstd.level', between(-131_072, 22)),
  'delete.retention.ms': define('long', '86400000', 'log.cleaner.delete.retention.ms', atLeast(0)),
  'file.delete.delay.ms': define('long', '60000', 'log.segment.delete.delay.ms', atLeast(0)),
  'flush.messages': define('long', LARGEST_LONG, 'log.flush.interval.messages', atLeast(1)),
  'flush.ms': define('long', LARGEST_LONG, undefined, atLeast(0)),
  'follower.replication.throttled.replicas': define('list', '', undefined, isReplicaList),
  'index.interval.bytes': define('int', '4096', 'log.index.interval.bytes', atLeast(0)),
  'internal.segment.bytes': define('int', null),
  'leader.replication.throttled.replicas': define('list', '', undefined, isReplicaList),
  'local.retention.bytes': define('long', '-2', 'log.local.retention.bytes', atLeast(-2)),
  'local.retention.ms': define('long', '-2', 'log.local.retention.ms', atLeast(-2)),
  'max.compaction.lag.ms': define('long', LARGEST_LONG, 'log.cleaner.max.compaction.lag.ms', atLeast(1)),
  'max.message.bytes': define('int', '1048588', 'message.max.bytes', atLeast(0)),
  'message.timestamp.after.max.ms': define(
    'long',
    '3600000',
    'log.message.timestamp.after.max.ms',
    atLeast(0),
  ),
  'message.timestamp.before.max.ms': define(
    'long',
    LARGEST_LONG,
    'log.message.timestamp.before.max.ms',
    atLeast(0),
  ),
  'message.timestamp.type': define(
    'string',
    'CreateTime',
    'log.message.timestamp.type',
    oneOf('CreateTime', 'LogAppendTime'),
  ),
  'min.cleanable.dirty.ratio': define('double', '0.5', 'log.cleaner.min.cleanable.ratio', between(0, 1)),
  'min.compaction.lag.ms': define('long', '0', 'log.cleaner.min.compaction.lag.ms', atLeast(0)),
  'min.insync.replicas': define('int', '2', 'min.insync.replicas', atLeast(1)),
  preallocate: define('boolean', 'false', 'log.preallocate'),
  'remote.log.copy.disable': define('boolean', 'false'),
  'remote.log.delete.on.disable': define('boolean', 'false'),
  // Kafka, too, refuses it unless its brokers have tiered storage.
  'remote.storage.enable': define('boolean', 'false', undefined, oneOf('false')),
  'retention.bytes': define('long', '-1', 'log.retention.bytes'),
  'retention.ms': define('long', '604800000', undefined, atLeast(-1)),
  'segment.bytes': define('int', '1073741824', 'log.segment.bytes', atLeast(1_048_576)),
  'segment.index.bytes': define('int', '10485760', 'log.index.size.max.bytes', atLeast(4)),
  'segment.jitter.ms': define('long', '0', undefined, atLeast(0)),
  'segment.ms': define('long', '604800000', undefined, atLeast(1)),
  'unclean.leader.election.enable': define('boolean', 'false', 'unclean.leader.election.enable'),
} satisfies Definitions;

/** Those that change an answer. The others only tell a broker when to clean up or flush, which this one never does. */
export interface TopicRules {
  minIsr: number;
  uncleanElection: boolean;
  maxBatchBytes: number;
  /** Undefined keeps the producer's. */
  compression: Compression | undefined;
  logAppendTime: boolean;
  maxBehindMs: number;
  maxAheadMs: number;
  needsKeys: boolean;
  mayDeleteRecords: boolean;
  indexIntervalBytes: number;
}

export function topicRulesOf(configs: Configs): TopicRules {
  const value = (name: keyof typeof TOPIC_CONFIGS): string => effective(TOPIC_CONFIGS, configs, name);
  const policies = entriesOf(value('cleanup.policy'));
  return {
    minIsr: Number(value('min.insync.replicas')),
    uncleanElection: value('unclean.leader.election.enable') === 'true',
    maxBatchBytes: Number(value('max.message.bytes')),
    compression: COMPRESSIONS.find(
      (codec) => codec === value('compression.type').replace('uncompressed', 'none'),
    ),
    logAppendTime: value('message.timestamp.type') === 'LogAppendTime',
    maxBehindMs: Number(value('message.timestamp.before.max.ms')),
    maxAheadMs: Number(value('message.timestamp.after.max.ms')),
    needsKeys: policies.includes('compact'),
    mayDeleteRecords: policies.includes('delete') || !policies.includes('compact'),
    indexIntervalBytes: Number(value('index.interval.bytes')),
  };
}

export function checkTopicConfigs(configs: Configs): Refusal | undefined {
  const flaw = checkEach(TOPIC_CONFIGS, configs, 'topic');
  if (flaw) return flaw;
  const lag = (bound: 'min' | 'max'): bigint =>
    BigInt(effective(TOPIC_CONFIGS, configs, `${bound}.compaction.lag.ms`));
  return lag('min') > lag('max')
    ? refusal('INVALID_CONFIG', 'min.compaction.lag.ms must not exceed max.compaction.lag.ms.')
    : undefined;
}
