import { bare } from '../text';
import { type Client, CONSUMER_SETTINGS, IN_FLIGHT, PRODUCER_SETTINGS, type SettingName } from '../types';

export interface Spelling {
  key: string;
  name: SettingName;
  /** The one client that knows it by this key. */
  only?: Client;
  /** No client knows it, though an application's own settings may. */
  homeMade?: boolean;
}

const of = (only: Client, keys: Record<string, SettingName>): Spelling[] =>
  Object.entries(keys).map(([key, name]) => ({ key, name, only }));

const SPELLINGS: Spelling[] = [
  ...[...PRODUCER_SETTINGS, ...CONSUMER_SETTINGS, 'ack-mode' as const].map((name) => ({ key: name, name })),
  ...of('librdkafka', {
    'request.required.acks': 'acks',
    'message.send.max.retries': 'retries',
    'message.timeout.ms': 'delivery.timeout.ms',
    'max.in.flight': IN_FLIGHT,
    'queue.buffering.max.ms': 'linger.ms',
  }),
  ...Object.entries<SettingName>({
    'required.acks': 'acks',
    idempotent: 'enable.idempotence',
    idempotence: 'enable.idempotence',
    'idempotence.enabled': 'enable.idempotence',
    'max.in.flight.requests': IN_FLIGHT,
    'max.retries': 'retries',
    'retry.count': 'retries',
    'transaction.id.prefix': 'transactional.id',
    'transactional.id.prefix': 'transactional.id',
  }).map(([key, name]) => ({ key, name, homeMade: true })),
];

const BY_BARE_KEY = new Map(SPELLINGS.map((spelling) => [bare(spelling.key), spelling]));

/** The longest ending of a dotted key that names a setting, in any case and with any separators. */
export function spellingAtEnd(key: string): { spelling: Spelling; prefix: string; ending: string } | null {
  const segments = key.split('.');
  for (let from = Math.max(0, segments.length - 6); from < segments.length; from += 1) {
    const ending = segments.slice(from).join('.');
    const spelling = BY_BARE_KEY.get(bare(ending));
    if (spelling) return { spelling, prefix: segments.slice(0, from).join('.'), ending };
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
  const isEnum = name === 'acks' || name === 'isolation.level';
  return { key: DOTNET_KEYS[name] ?? pascal(name), value: isEnum ? pascal(value) : value };
}
