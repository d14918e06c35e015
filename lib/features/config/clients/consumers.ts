import { writtenProperties } from '@/lib/core/clients/common';
import { JAVA } from '@/lib/core/clients/java';
import { KAFKAJS } from '@/lib/core/clients/kafkajs';
import { LIBRDKAFKA } from '@/lib/core/clients/librdkafka';
import type { KnownClient } from '@/lib/core/clients/types';
import { INT32_MAX } from '@/lib/limits';
import { bare } from '../text';
import type { ClientName, RefusalCode, Remark, SettingName } from '../types';
import { aiokafkaConsumer } from './aiokafka';
import { type Defaults, flagOf, isAtLeast, lookUp, type Values, wholeNumber } from './client';
import {
  byTheCode,
  type Committing,
  type ConsumerRules,
  committing,
  isAutoCommit,
  slowHeartbeat,
  timeFor,
} from './consumer-rules';
import { franzGoConsumer } from './franz-go';
import { kafkaGoConsumer } from './kafka-go';
import { kafkaPythonConsumer } from './kafka-python';
import { javaType } from './keys';
import { librdkafka as librdkafkaProducer } from './librdkafka';
import { saramaConsumer } from './sarama';

function defaultsOf({ defaults, consumer }: KnownClient, more: Defaults = {}): Defaults {
  return writtenProperties({
    'isolation.level': defaults['isolation.level'],
    'enable.auto.commit': defaults['enable.auto.commit'],
    'enable.auto.offset.store': defaults['enable.auto.offset.store'],
    'auto.offset.reset': 'latest',
    ...consumer.defaults,
    ...more,
  });
}

const JAVA_CHOICES: Record<string, RegExp> = {
  'isolation.level': /^read_(un)?committed$/,
  'auto.offset.reset': /^(earliest|latest|none|by_duration:.+)$/,
  'group.protocol': /^(classic|consumer|streams)$/i,
};

function readJava(name: SettingName, value: string): string | null {
  const choices = lookUp(JAVA_CHOICES, name);
  if (choices) return choices.test(value) ? value.toLowerCase() : null;
  if (javaType(name, 'consumer') === 'boolean') return flagOf(value.toLowerCase())?.toString() ?? null;
  const least = name.startsWith('max.poll') ? 1 : name === 'auto.commit.interval.ms' ? 0 : -INT32_MAX;
  return wholeNumber(value, least, INT32_MAX);
}

/** With the new protocol, the broker has these settings. */
function leftToTheBroker(values: Values): Remark<RefusalCode>[] {
  return (['session.timeout.ms', 'heartbeat.interval.ms'] as const)
    .filter((name) => values.isSet(name))
    .map((name) => values.remark('notWithConsumerProtocol', name));
}

const java: ConsumerRules = {
  version: JAVA.version,
  defaults: (version) =>
    defaultsOf(JAVA, {
      ...(!isAtLeast(version, '3.7.0') && { 'group.protocol': undefined }),
      ...(!isAtLeast(version, '3.0.0') && { 'session.timeout.ms': '10000' }),
    }),
  read: readJava,
  commit: (values) =>
    isAutoCommit(values)
      ? committing(values, 'auto', 'commitsInPoll', 'enable.auto.commit')
      : byTheCode(values),
  refusals(values, version): Remark<RefusalCode>[] {
    if (values.text('group.protocol') !== 'consumer') return slowHeartbeat(values);
    return isAtLeast(version, '4.0.0') ? leftToTheBroker(values) : [];
  },
  recordTime: (values) => timeFor(values, 'max.poll.interval.ms', values.number('max.poll.records')),
  cure: [['enable.auto.commit', 'false']],
};

const LIBRDKAFKA_RESETS = { smallest: 'earliest', beginning: 'earliest', largest: 'latest', end: 'latest' };

const librdkafka: ConsumerRules = {
  version: librdkafkaProducer.version,
  defaults: () => defaultsOf(LIBRDKAFKA),
  read(name, value): string | null {
    const read = librdkafkaProducer.read(name, value);
    return name === 'auto.offset.reset' ? (lookUp(LIBRDKAFKA_RESETS, read ?? '') ?? read) : read;
  },
  commit(values): Committing {
    if (!isAutoCommit(values)) return byTheCode(values);
    return values.text('enable.auto.offset.store') === 'true'
      ? committing(values, 'auto-early', 'storesOnDelivery', 'enable.auto.offset.store')
      : committing(values, 'manual', 'manualStore', 'enable.auto.offset.store');
  },
  refusals(values): Remark<RefusalCode>[] {
    if (values.text('group.protocol') === 'consumer') return leftToTheBroker(values);
    return values.number('max.poll.interval.ms') < values.number('session.timeout.ms')
      ? [values.remark('pollIntervalBelowSession', 'max.poll.interval.ms', values.text('session.timeout.ms'))]
      : [];
  },
  recordTime: (values) => timeFor(values, 'max.poll.interval.ms'),
  cure: [['enable.auto.offset.store', 'false']],
};

/** Its switches are named readUncommitted and fromBeginning, and JavaScript takes any value for one. */
const KAFKAJS_SWITCHES: Record<string, [on: string, off: string]> = {
  'isolation.level': ['read_uncommitted', 'read_committed'],
  'auto.offset.reset': ['earliest', 'latest'],
  'enable.auto.commit': ['true', 'false'],
};

const kafkajs: ConsumerRules = {
  version: KAFKAJS.version,
  defaults: () => defaultsOf(KAFKAJS),
  read(name, value): string | null {
    const words = lookUp(KAFKAJS_SWITCHES, name);
    if (!words) return wholeNumber(value, 0, INT32_MAX);
    return words.includes(value) ? value : words[/^(false|0)$/.test(bare(value)) ? 1 : 0];
  },
  commit: (values) =>
    isAutoCommit(values)
      ? committing(values, 'auto', 'commitsAfterHandler', 'enable.auto.commit')
      : byTheCode(values),
  refusals: slowHeartbeat,
  // It sends heartbeats only between two messages.
  recordTime: (values) => timeFor(values, 'session.timeout.ms'),
  cure: [],
};

/** A consumer of any other client is judged only where its draft says when it commits. */
export const CONSUMER_RULES: Partial<Record<ClientName, ConsumerRules>> = {
  java,
  librdkafka,
  kafkajs,
  sarama: saramaConsumer,
  'kafka-go': kafkaGoConsumer,
  'franz-go': franzGoConsumer,
  'kafka-python': kafkaPythonConsumer,
  aiokafka: aiokafkaConsumer,
};
