import { librdkafkaKey, REAL_KEYS } from '../clients/keys';
import { bare } from '../text';
import { CLIENT_SETTINGS, IN_FLIGHT, type SettingName } from '../types';

export interface KnownKey {
  /** As its client spells it. */
  key: string;
  /** The setting that it gives, if it is one that the rules read. */
  name?: SettingName;
  /** No modelled client has it, so its meaning is a guess. */
  homeMade?: boolean;
}

export interface KeyAtEnd extends KnownKey {
  prefix: string;
  ending: string;
}

const HOME_MADE: Record<string, SettingName> = {
  'required.acks': 'acks',
  idempotent: 'enable.idempotence',
  idempotence: 'enable.idempotence',
  'idempotence.enabled': 'enable.idempotence',
  'max.in.flight.requests': IN_FLIGHT,
  'max.retries': 'retries',
  'retry.count': 'retries',
  'transaction.id.prefix': 'transactional.id',
  'transactional.id.prefix': 'transactional.id',
  'ack-mode': 'ack-mode',
};
const LONGEST_KEY = Math.max(...REAL_KEYS.map((key) => key.split('.').length));

/** librdkafka has several names for some settings. */
const mainName = (key: string): string => librdkafkaKey(key)?.[3] ?? key;

const BY_BARE_KEY = new Map(
  [
    ...REAL_KEYS.map(
      (key): KnownKey => ({ key, name: CLIENT_SETTINGS.find((name) => mainName(name) === mainName(key)) }),
    ),
    ...Object.entries(HOME_MADE).map(([key, name]): KnownKey => ({ key, name, homeMade: true })),
  ].map((known) => [bare(known.key), known]),
);

/**
 * The longest ending of a dotted key that is a whole key of some client, in any case and with any separators.
 * So `sasl.login.retry.backoff.ms` is itself, and not `retry.backoff.ms` below a prefix.
 */
export function knownKeyAtEnd(key: string): KeyAtEnd | null {
  const segments = key.split('.');
  for (let from = Math.max(0, segments.length - LONGEST_KEY); from < segments.length; from += 1) {
    const ending = segments.slice(from).join('.');
    const known = BY_BARE_KEY.get(bare(ending));
    if (known) return { ...known, prefix: segments.slice(0, from).join('.'), ending };
  }
  return null;
}

const DOTNET_KEYS: Partial<Record<SettingName, string>> = {
  retries: 'MessageSendMaxRetries',
  [IN_FLIGHT]: 'MaxInFlight',
  'delivery.timeout.ms': 'MessageTimeoutMs',
};

/** As the property of Confluent.Kafka's ProducerConfig or ConsumerConfig. */
export function inDotnet(name: SettingName, value: string): { key: string; value: string } {
  const pascal = (text: string): string =>
    text.replace(/(?:^|[._])(\w)/g, (_, letter: string) => letter.toUpperCase());
  const isEnum = /^(acks|isolation\.level|auto\.offset\.reset)$/.test(name);
  return { key: DOTNET_KEYS[name] ?? pascal(name), value: isEnum ? pascal(value) : value };
}

/** .NET also binds an enum from the number of its member. */
const DOTNET_ENUMS: Partial<Record<SettingName, string[]>> = {
  'auto.offset.reset': ['latest', 'earliest', 'error'],
  'isolation.level': ['read_uncommitted', 'read_committed'],
};

/** A consumer's value as .NET or an application's own keys spell it. */
export function inKafkasWords(name: SettingName, value: string): string {
  const words = DOTNET_ENUMS[name];
  return words?.find((word, index) => value === String(index) || bare(value) === bare(word)) ?? value;
}
