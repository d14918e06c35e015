import type { Entry, Source } from '../containers/source';
import { resolveValue } from '../placeholders';
import type { CheckOptions, Client, DialectName, IgnoredCode, NoteCode, Origin, SettingName } from '../types';

/** One value that a setting is given, by the file or by the framework. */
export interface Given {
  name: SettingName;
  value: string;
  origin: Origin;
  entry?: Entry;
}

/** Where a setting is written in this dialect, and how its value is spelled. */
export interface Place {
  path: string[];
  key: string;
  value: string;
}

export interface Unread {
  code: IgnoredCode;
  entry: Entry;
  detail?: string;
}

/** A producer as its framework hands it to the client, before the client's own rules. */
export interface Draft {
  dialect: DialectName;
  name?: string;
  client: Client;
  /** From the lowest precedence to the highest, the consumer's included. */
  given: Given[];
  hasConsumer: boolean;
  /** Keys in this dialect's part of the file. One that looks like a setting, yet is not read, does nothing. */
  scope: Entry[];
  unread?: Unread[];
  notes?: NoteCode[];
  /** New keys are written in this entry's document and style. */
  anchor: Entry;
  consumerAnchor?: Entry;
  /** Another entry to add beside, for a path that the anchor cannot reach. */
  addTo?(path: string[]): Entry | undefined;
  place(name: SettingName, value: string): Place;
  /** Values of acks that its client takes in another dialect, but not in this one. */
  badAcks?: RegExp;
  /** The setting that makes it transactional, where that is not `transactional.id`. */
  transactionSwitch?: [SettingName, string];
}

export interface Reading {
  producers: Draft[];
  hasConsumer: boolean;
}

/** Null if the source is not in this dialect. */
export type Dialect = (source: Source, options: CheckOptions) => Reading | null;

export function frameworkDefaults(values: Partial<Record<SettingName, string>>): Given[] {
  return Object.entries(values).map(([name, value]) => ({
    name: name as SettingName,
    value,
    origin: 'framework-default',
  }));
}

/** Drops what comes out empty once its placeholders are filled. */
export type DropEmpty = (given: Given[]) => Given[];

/** For the keys whose empty value a framework takes for none. */
export function emptyAsUnset(source: Source, { variables }: CheckOptions): DropEmpty {
  return (given) =>
    given.filter(({ entry }) => {
      const resolved = entry && resolveValue(entry, source, variables);
      return resolved?.value !== '' || resolved.missing;
    });
}

export function written(name: SettingName, entry: Entry): Given {
  return { name, value: entry.value, origin: 'written', entry };
}
