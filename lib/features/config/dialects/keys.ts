import type { Child, Entry } from '../containers/source';
import { bare } from '../text';
import { CONSUMER_SETTINGS, JAVA_SETTINGS, PRODUCER_SETTINGS, type SettingName } from '../types';
import { type Draft, type Given, written } from './dialect';

/** The entries below each prefix, which may be spelled in kebab-case, in camelCase or as a variable. */
export function under(entries: Entry[], ...prefixes: string[]): Child[] {
  return prefixes.flatMap((prefix) => {
    if (prefix === '') return entries.map((entry) => ({ entry, rest: entry.key }));
    const escaped = prefix.replace(/[^\w-]/g, '\\$&').replaceAll('-', '[-_.]?');
    const pattern = new RegExp(`^${escaped}\\.(.+)$`, 'i');
    return entries.flatMap((entry) => {
      const rest = pattern.exec(entry.key)?.[1];
      return rest ? [{ entry, rest }] : [];
    });
  });
}

export function entriesUnder(entries: Entry[], ...prefixes: string[]): Entry[] {
  return under(entries, ...prefixes).map(({ entry }) => entry);
}

/** A framework's own property, in any of its spellings. */
export function typedKeys(entries: Entry[], prefix: string, key: string): Entry[] {
  return under(entries, prefix)
    .filter(({ entry, rest }) => bare(rest) === bare(key) && (entry.variable || !rest.includes('.')))
    .map(({ entry }) => entry);
}

/** A map goes to the Java client as it is, so only Kafka's own spelling counts. */
export function settingsAmong(children: Child[], names: readonly SettingName[]): Given[] {
  return children.flatMap(({ entry, rest }) =>
    names.filter((name) => name === rest).map((name) => written(name, entry)),
  );
}

export const JAVA_PRODUCER = [...PRODUCER_SETTINGS, ...JAVA_SETTINGS];
export const JAVA_CONSUMER = CONSUMER_SETTINGS.filter((name) => name !== 'enable.auto.offset.store');

export function producerKeys(entries: Entry[], ...maps: string[]): Given[] {
  return settingsAmong(under(entries, ...maps), JAVA_PRODUCER);
}

export function consumerKeys(entries: Entry[], ...maps: string[]): Given[] {
  return settingsAmong(under(entries, ...maps), JAVA_CONSUMER);
}

/** Writes a setting by Kafka's own name into the producer's map or the consumer's. */
export function placeInMaps(producer: string, consumer: string): Draft['place'] {
  return (key, value) => ({ path: (isConsumerSetting(key) ? consumer : producer).split('.'), key, value });
}

export function isConsumerSetting(name: SettingName): boolean {
  return CONSUMER_SETTINGS.some((known) => known === name);
}

// In a variable's name, the dashes of a channel or binding have become dots as well.
const AFTER_NAME =
  /\.(connector|topic|destination|group|binder|content|producer|consumer|acks|retries|enable|max|transaction(al)?|delivery|request|linger|retry|key|value|bootstrap|isolation|auto|compression|batch|client|sasl|ssl|security|schema)(\.|$).*/;

/** The channels, bindings or clients below a prefix, in the file's order. */
export function namesUnder(entries: Entry[], prefix: string): string[] {
  const names = under(entries, prefix).map(({ entry, rest }) =>
    entry.variable ? rest.replace(AFTER_NAME, '').replaceAll('.', '-') : rest.replace(/\..*/, ''),
  );
  return [...new Set(names)];
}

/** Whether the last of these values, a group's id, is drawn anew at each start. */
export function isRandom(ids: Entry[]): boolean {
  const { value = '', open = '' } = ids.at(-1) ?? {};
  return (
    /\$\{(random\.|quarkus\.uuid)|#\{.*randomUUID/.test(value) ||
    /randomUUID|currentTimeMillis|uuid[14]\(|NewGuid|uuid\.New/.test(open)
  );
}
