import { BROKER_IDS, SETTINGS } from '../settings';
import type { Definition, Definitions } from './definition';
import { GROUP_CONFIGS } from './group-configs';
import { TOPIC_CONFIGS } from './topic-configs';

/** Those of Kafka's broker settings that have a meaning here. None can be changed. */
export function brokerConfigs(broker: number): Definitions {
  const own: [string, Definition['type'], number | boolean][] = [
    ['auto.create.topics.enable', 'boolean', false],
    ['broker.id', 'int', broker],
    ['default.replication.factor', 'int', BROKER_IDS.length],
    ['delete.topic.enable', 'boolean', true],
    ['group.consumer.min.heartbeat.interval.ms', 'int', SETTINGS.minHeartbeatIntervalMs],
    ['group.consumer.min.session.timeout.ms', 'int', SETTINGS.minSessionTimeoutMs],
    ['group.initial.rebalance.delay.ms', 'int', 0],
    ['group.max.session.timeout.ms', 'int', SETTINGS.maxSessionTimeoutMs],
    ['group.min.session.timeout.ms', 'int', SETTINGS.minSessionTimeoutMs],
    ['node.id', 'int', broker],
    ['num.partitions', 'int', 1],
    ['offset.metadata.max.bytes', 'int', SETTINGS.maxOffsetMetadataLength],
    ['replica.lag.time.max.ms', 'long', SETTINGS.replicaLagMs],
    ['transaction.max.timeout.ms', 'int', SETTINGS.maxTransactionTimeoutMs],
    ['transaction.state.log.min.isr', 'int', SETTINGS.transactionLogMinIsr],
  ];
  const defaults: Definition[] = Object.values({ ...TOPIC_CONFIGS, ...GROUP_CONFIGS });
  return Object.fromEntries([
    ...own.map(([name, type, value]) => [name, { type, fallback: String(value), synonym: name }]),
    ...defaults.filter(({ synonym }) => synonym).map((definition) => [definition.synonym, definition]),
  ]);
}
