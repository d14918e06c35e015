import { lookUp } from '../../clients/client';
import { CALL, CONSTRUCTOR } from '../../containers/code/calls/entries';
import type { Entry, Habit, Source } from '../../containers/source';
import { GAP, resolveValue } from '../../placeholders';
import type { CheckOptions, Commit, NoteCode, SettingName, UnknownCode } from '../../types';
import type { ConsumerDraft, Draft, DraftRemark, Given, Place } from '../dialect';

/** One of a client's own fields, options or keywords. */
export interface Option {
  key: string;
  name: SettingName;
  /** The client's constants, each with the value in Java's words. */
  words?: Record<string, string>;
  /** For any other value. */
  read?(value: string, entry: Entry): string;
  /** The code for a value in Java's words. `@` stands for the library's package, as the file names it. */
  spell?(value: string): string;
}

/** What one client's calls mean, beside its table. */
export interface Calling {
  /** From the lowest precedence to the highest. */
  options: Option[];
  producer(call: Call): Partial<Draft>;
  consumer(call: Call): Partial<ConsumerDraft>;
}

export const duration = (key: string, name: SettingName): Option => ({
  key,
  name,
  // A value that the user gives for an open one is in milliseconds already.
  read: (value, { open }) => (open || !/^\d+$/.test(value) ? value : String(Math.ceil(Number(value) / 1e6))),
  spell: (ms) =>
    Number(ms) % 1000 === 0 ? `${Number(ms) / 1000} * time.Second` : `${ms} * time.Millisecond`,
});

export const quoted = (value: string): string => `"${value}"`;

/** One place that builds a client. */
export class Call {
  readonly anchor: Entry;

  constructor(
    readonly source: Source,
    readonly table: Option[],
    readonly options: CheckOptions,
  ) {
    this.anchor = this.entry(CONSTRUCTOR) as Entry;
  }

  entry(key: string): Entry | undefined {
    return this.source.entries.find((entry) => entry.key === key);
  }

  habit(name: Habit): Entry | undefined {
    return this.source.entries.find(({ habit }) => habit === name);
  }

  /** The first call of one of these methods. */
  method(names: RegExp): Entry | undefined {
    return this.source.entries.find(({ key }) => key.startsWith(CALL) && names.test(key.slice(CALL.length)));
  }

  /** Undefined if it is not set, and null if its value is open. */
  value(key: string): string | null | undefined {
    const entry = this.entry(key);
    const resolved = entry && resolveValue(entry, this.source, this.options.variables);
    return resolved?.missing ? null : resolved?.value;
  }

  given(): Given[] {
    return this.table.flatMap(({ key, name, words, read }): Given[] => {
      const found = this.entry(key);
      if (!found) return [];
      const translate = (value: string): string =>
        lookUp(words ?? {}, value) ?? read?.(value, found) ?? value;
      // A constant of the library that is not listed, or a text that is put together, is not understood.
      const isOpen =
        name !== 'transactional.id' &&
        (found.value.includes(GAP) || (words !== undefined && /^[A-Z]/.test(translate(found.value))));
      const entry = isOpen ? { ...found, open: found.written } : found;
      return [{ name, value: translate(entry.value), origin: 'written', entry, translate }];
    });
  }

  readonly place = (name: SettingName, value: string): Place => {
    const options = this.table.filter((option) => option.name === name);
    const option = options.findLast(({ key }) => this.entry(key)) ?? options.at(-1);
    const word = Object.keys(option?.words ?? {}).find(
      (each) => /^[A-Z]/.test(each) && option?.words?.[each] === value,
    );
    const code = option ? (option.spell?.(word ?? value) ?? (word ? `@${word}` : value)) : '';
    const prefix = /^\w+\./.exec(this.anchor.written)?.[0] ?? '';
    return {
      path: [],
      key: option?.key.replace(/^WriterConfig\./, '') ?? name,
      value: code.replaceAll('@', prefix),
    };
  };

  /** For a consumer whose group is in this setting. One whose name is open is taken to be set. */
  groupDoubts(key: string): DraftRemark<UnknownCode>[] {
    const entry = this.entry(key);
    if (entry?.isBranch) return [{ code: 'branch', entry }];
    return entry && this.value(key) !== '' ? [] : [{ code: 'noGroup', entry: this.anchor }];
  }
}

export function commitBy(
  entry: Entry | undefined,
  when: Commit,
  code: NoteCode,
): Pick<ConsumerDraft, 'commit'> {
  return entry ? { commit: { when, why: { code, entry } } } : {};
}

/** The file reads the records, and the call that commits them is not in it. */
export function uncommitted(reads: Entry | undefined, commits: unknown): DraftRemark<UnknownCode>[] {
  return reads && !commits ? [{ code: 'noCommitInView', entry: reads }] : [];
}
