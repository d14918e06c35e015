import { lookUp } from '../clients/client';
import type { Entry, Source } from '../containers/source';
import { type Draft, frameworkDefaults, type Given, winnerOf, written } from '../dialects/dialect';
import { JAVA_CONSUMER, JAVA_PRODUCER, settingsAmong } from '../dialects/keys';
import { resolveValue } from '../placeholders';
import { bare } from '../text';
import type { CheckOptions, SettingName } from '../types';
import { Section } from './section';

/** A typed key of the producer may replace these in the shared map. */
const ALSO_TYPED = /serializer$|^(batch\.size|buffer\.memory|compression\.type|security\.protocol)$/;

export const ON = /^(true|on|yes|1)$/i;

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A Duration as Spring Boot reads it: `5s`, `PT5S`, or a number of milliseconds. */
function millisecondsOf(text: string): string {
  const parts =
    text
      .toLowerCase()
      .replace(/^pt?/, '')
      .match(/[\d.]+(ms|[smhd])?|./g) ?? [];
  const each = parts.map(
    (part) => Number.parseFloat(part) * (lookUp(UNIT_MS, part.replace(/^[\d.]+/, '')) ?? 1),
  );
  const sum = each.reduce((total, ms) => total + ms, 0);
  return Number.isNaN(sum) ? text : String(Math.floor(sum));
}

const TYPED_FOR_CONSUMERS: [key: string, name: SettingName, translate?: Given['translate']][] = [
  ['isolation-level', 'isolation.level', (text) => bare(text).replace(/^read/, 'read_')],
  [
    'enable-auto-commit',
    'enable.auto.commit',
    (text) => (ON.test(text) ? 'true' : text.replace(/^(off|no|0)$/i, 'false')),
  ],
  ['auto-offset-reset', 'auto.offset.reset'],
  ['auto-commit-interval', 'auto.commit.interval.ms', millisecondsOf],
  ['heartbeat-interval', 'heartbeat.interval.ms', millisecondsOf],
  ['max-poll-interval', 'max.poll.interval.ms', millisecondsOf],
  ['max-poll-records', 'max.poll.records'],
];

/** What an application, or one of its binders, can look up. */
export class Properties {
  constructor(
    private readonly source: Source,
    private readonly options: CheckOptions,
    readonly root: Section = Section.of(source.entries),
  ) {}

  /** The same placeholders, with other keys. */
  within(root: Section): Properties {
    return new Properties(this.source, this.options, root);
  }

  /** Null while a placeholder has no value. */
  textOf(entry: Entry): string | null {
    const { value, missing } = resolveValue(entry, this.source, this.options.variables);
    return missing ? null : value;
  }

  /** The value that wins, at the last of the paths that has one. An empty one binds to nothing. */
  text(...paths: string[]): string | null | undefined {
    const winners = paths.flatMap((path) => this.root.values(path).slice(-1));
    return winners.map((entry) => this.textOf(entry)).findLast((text) => text !== '');
  }

  isOn(path: string, byDefault = false): boolean {
    const text = this.text(path);
    return text === undefined ? byDefault : ON.test(text ?? '');
  }

  /** A property that is a text, and so counts even where it is empty. */
  typed(path: string, name: SettingName): Given[] {
    return this.root.values(path).map((entry) => written(name, entry));
  }

  /** A number, switch or choice. */
  unlessEmpty(path: string, name: SettingName): Given[] {
    return this.text(path) === undefined ? [] : this.typed(path, name);
  }

  producerMap(...paths: string[]): Given[] {
    return settingsAmong(this.root.map(...paths), JAVA_PRODUCER);
  }

  consumerMap(...paths: string[]): Given[] {
    return settingsAmong(this.root.map(...paths), JAVA_CONSUMER);
  }

  /** KafkaProperties: the shared map, then the typed keys, then the producer's own map. */
  bootProducer(): Given[] {
    return [
      ...this.producerMap('spring.kafka.properties'),
      ...this.typed('spring.kafka.producer.acks', 'acks'),
      ...this.unlessEmpty('spring.kafka.producer.retries', 'retries'),
      ...this.producerMap('spring.kafka.producer.properties'),
    ];
  }

  /** The typed isolation level has a default, and so always beats the shared map. */
  bootConsumer(): Given[] {
    return [
      ...this.consumerMap('spring.kafka.properties'),
      ...frameworkDefaults({ 'isolation.level': 'read_uncommitted' }),
      ...TYPED_FOR_CONSUMERS.flatMap(([key, name, translate]) =>
        this.unlessEmpty(`spring.kafka.consumer.${key}`, name).map((given) => ({ ...given, translate })),
      ),
      ...this.consumerMap('spring.kafka.consumer.properties'),
    ];
  }

  /** The keys that reach a producer as they are: those of Boot's maps, and above them those of `maps`. */
  passedOn(maps: string[] = []): Draft['passedOn'] {
    const shared = this.root.map('spring.kafka.properties').filter(({ rest }) => !ALSO_TYPED.test(rest));
    return [...shared, ...this.root.map('spring.kafka.producer.properties', ...maps)];
  }

  /** The value that wins among these, as far as it is known. */
  winningText(given: Given[], name: SettingName): string {
    const winner = winnerOf(given, name);
    return (winner?.entry ? this.textOf(winner.entry) : winner?.value) ?? '';
  }
}
