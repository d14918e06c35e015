import type { Entry } from '../containers/source';
import { bare } from '../text';
import { CONSUMER_SETTINGS, PRODUCER_SETTINGS, type SettingName } from '../types';
import { type Given, written } from './dialect';

export interface Child {
  entry: Entry;
  /** The key after the prefix. */
  rest: string;
}

/** The entries below a prefix, which may be spelled in kebab-case, in camelCase or as a variable. */
export function under(entries: Entry[], prefix: string): Child[] {
  if (prefix === '') return entries.map((entry) => ({ entry, rest: entry.key }));
  const escaped = prefix.replace(/[^\w-]/g, '\\$&').replaceAll('-', '[-_.]?');
  const pattern = new RegExp(`^${escaped}\\.(.+)$`, 'i');
  return entries.flatMap((entry) => {
    const rest = pattern.exec(entry.key)?.[1];
    return rest ? [{ entry, rest }] : [];
  });
}

export function entriesUnder(entries: Entry[], prefix: string): Entry[] {
  return under(entries, prefix).map(({ entry }) => entry);
}

/** A framework's own property, in any of its spellings. */
export function typedKeys(entries: Entry[], prefix: string, key: string): Entry[] {
  return under(entries, prefix)
    .filter(({ entry, rest }) => bare(rest) === bare(key) && (entry.variable || !rest.includes('.')))
    .map(({ entry }) => entry);
}

export function typed(entries: Entry[], prefix: string, key: string, name: SettingName): Given[] {
  return typedKeys(entries, prefix, key).map((entry) => written(name, entry));
}

function exact(entries: Entry[], prefix: string, names: readonly SettingName[]): Given[] {
  return under(entries, prefix).flatMap(({ entry, rest }) => {
    const name = names.find((known) => known === rest);
    return name ? [written(name, entry)] : [];
  });
}

/** Keys in a map that goes to the Java producer as it is, so only Kafka's own spelling counts. */
export function producerKeys(entries: Entry[], prefix: string): Given[] {
  return exact(entries, prefix, PRODUCER_SETTINGS);
}

export function consumerKeys(entries: Entry[], prefix: string): Given[] {
  return exact(entries, prefix, CONSUMER_SETTINGS.slice(0, 2));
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
