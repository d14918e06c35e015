import type { Entry } from '../containers/source';
import { IN_FLIGHT, type SettingName } from '../types';
import {
  type ConsumerDraft,
  type Dialect,
  type Draft,
  frameworkDefaults,
  type Place,
  withoutEmpty,
  written,
} from './dialect';
import { consumerKeys, entriesUnder, producerKeys, typedKeys, under } from './keys';

const COMPONENT = 'camel.component.kafka';
const ADDITIONAL = `${COMPONENT}.additional-properties`;

/** After KafkaConfiguration in camel-kafka 4.18. */
const OPTIONS: Partial<Record<SettingName, string>> = {
  acks: 'request-required-acks',
  'enable.idempotence': 'enable-idempotence',
  retries: 'retries',
  [IN_FLIGHT]: 'max-in-flight-request',
  'transactional.id': 'transactional-id',
  'delivery.timeout.ms': 'delivery-timeout-ms',
  'request.timeout.ms': 'request-timeout-ms',
  'linger.ms': 'linger-ms',
  'retry.backoff.ms': 'retry-backoff-ms',
  'retry.backoff.max.ms': 'retry-backoff-max-ms',
  'max.block.ms': 'max-block-ms',
  'isolation.level': 'isolation-level',
  'enable.auto.commit': 'auto-commit-enable',
  'auto.offset.reset': 'auto-offset-reset',
  'auto.commit.interval.ms': 'auto-commit-interval-ms',
  'max.poll.interval.ms': 'max-poll-interval-ms',
  'max.poll.records': 'max-poll-records',
  'session.timeout.ms': 'session-timeout-ms',
  'heartbeat.interval.ms': 'heartbeat-interval-ms',
};
/** Camel always passes these, so the client takes them for written, and refuses what conflicts with them. */
const ALWAYS_PASSED = frameworkDefaults({
  acks: 'all',
  'enable.idempotence': 'true',
  'delivery.timeout.ms': '120000',
  'linger.ms': '0',
});
const CONSUMER_OPTION = /group|deserializer|offset|commit|poll|consumers|isolation|seek|break.?on/i;
const PRODUCER_OPTION = /acks|idempot|retries|flight|transact|linger|(?<!de)serializer|producer|delivery/i;

function place(name: SettingName, value: string): Place {
  const option = OPTIONS[name];
  return { path: (option ? COMPONENT : ADDITIONAL).split('.'), key: option ?? name, value };
}

export const camel: Dialect = (source, checkOptions) => {
  const own = entriesUnder(source.entries, COMPONENT);
  if (own.length === 0) return null;
  const has = (pattern: RegExp): boolean => under(own, COMPONENT).some(({ rest }) => pattern.test(rest));
  const homes = [`${COMPONENT}.configuration`, COMPONENT];
  const options = Object.entries(OPTIONS).flatMap(([name, option]) =>
    homes.flatMap((home) => typedKeys(own, home, option)).map((entry) => written(name as SettingName, entry)),
  );
  const isOn = (option: string): boolean =>
    homes.flatMap((home) => typedKeys(own, home, option)).at(-1)?.value === 'true';
  const given = [
    ...withoutEmpty(options, source, checkOptions),
    ...producerKeys(own, ADDITIONAL),
    ...consumerKeys(own, ADDITIONAL),
  ];
  const hasConsumer = has(CONSUMER_OPTION);
  const producer: Draft = {
    dialect: 'camel',
    client: 'java',
    given: [
      ...ALWAYS_PASSED,
      ...frameworkDefaults(isOn('transacted') ? { 'transactional.id': 'generated' } : {}),
      ...given,
    ],
    hasConsumer,
    scope: own,
    notes: [{ code: 'endpointOverrides' }],
    // A route's address may hold every option.
    undecided: has(PRODUCER_OPTION) ? [] : [{ code: 'onlyAddress', entry: own[0] }],
    anchor: own.at(-1) as Entry,
    transactionSwitch: ['transactional.id', 'transfers'],
    place,
  };
  const consumer: ConsumerDraft = {
    dialect: 'camel',
    client: 'java',
    given,
    notes: [
      ...(isOn('break-on-first-error') ? [] : [{ code: 'skips-failed-records', detail: 'first' } as const]),
      { code: 'endpointOverrides' },
    ],
    anchor: producer.anchor,
    place,
  };
  return {
    producers: hasConsumer && !has(PRODUCER_OPTION) ? [] : [producer],
    consumers: hasConsumer ? [consumer] : [],
  };
};
