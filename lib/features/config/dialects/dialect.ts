import type { Child, Entry, Source } from '../containers/source';
import { resolveValue } from '../placeholders';
import type {
  CheckOptions,
  ClientName,
  Commit,
  DialectName,
  IgnoredCode,
  NoteCode,
  Origin,
  RefusalCode,
  SettingName,
  UnknownCode,
  Wanted,
} from '../types';

/** One value that a setting is given, by the file or by the framework. */
export interface Given {
  name: SettingName;
  value: string;
  origin: Origin;
  entry?: Entry;
  /** Turns the framework's way to write the value into the client's, such as `5s` into `5000`. */
  translate?(value: string): string;
}

/** Where a setting is written in this dialect, and how its value is spelled. */
export interface Place {
  path: string[];
  key: string;
  value: string;
}

/** A remark that does not know its line yet. Its key is the entry's, unless it names another. */
export interface DraftRemark<Code> {
  code: Code;
  entry?: Entry;
  key?: string;
  detail?: string;
}

export interface Unread extends DraftRemark<IgnoredCode> {
  entry: Entry;
}

/** What the framework has to say, beside the client's own rules. */
export interface DraftRemarks {
  refusals?: DraftRemark<RefusalCode>[];
  /** Any of these makes the guarantee unknown, even where the settings as read would be refused. */
  undecided?: DraftRemark<UnknownCode>[];
  notes?: DraftRemark<NoteCode>[];
}

/** Another way to read the same keys. If it gives another guarantee, there is none, for this reason. */
export type Rival = DraftRemark<UnknownCode> & Partial<Pick<Draft, 'client' | 'given'>>;

/** Where a fix writes the settings that no line gives yet. */
export interface Writable {
  /** New keys are written in this entry's document and style. */
  anchor: Entry;
  /** Another entry to add beside, for a path that the anchor cannot reach. */
  addTo?(path: string[]): Entry | undefined;
  place(name: SettingName, value: string): Place;
  /** Where a setting reaches this client alone, if `place` is shared with others. */
  placeAlone?: Writable['place'];
}

/** A client as its framework hands it over, before the client's own rules. */
export interface ClientDraft extends DraftRemarks {
  dialect: DialectName;
  name?: string;
  client: ClientName;
  /** From the lowest precedence to the highest. */
  given: Given[];
  rivals?: Rival[];
  /** The keys that reach the client as they are, from the lowest precedence to the highest. */
  passedOn?: Child[];
  /** Keys in this dialect's part of the file. One that looks like a setting, yet is not read, does nothing. */
  scope?: Entry[];
  unread?: Unread[];
  /** Where the framework or a call in the code decides this, and not the client's settings. The remark says why. */
  commit?: { when: Commit; why: DraftRemark<NoteCode> };
}

/** A producer. Without a consumer in the file, `given` and `commit` also describe the one that is assumed. */
export interface Draft extends ClientDraft, Writable {
  /** Its own program has a consumer. */
  hasConsumer: boolean;
  /** The name of the consumer that feeds it, where the file has several. */
  input?: string;
  scope: Entry[];
  /** The framework sends a failed record anew, as often as `retries` says. */
  resends?: boolean;
  /** The framework puts the consumed offsets into this producer's transaction itself. */
  offsetsInTransaction?: boolean;
  consumerAnchor?: Entry;
  /** Values of acks that its client takes in another dialect, but not in this one. */
  badAcks?: RegExp;
  /** The setting that makes it transactional, where that is not `transactional.id`. */
  transactionSwitch?: [SettingName, string];
  /** What its framework needs beside the client's settings, for a fix to each of these. */
  alsoWanted?: Record<'idempotence' | 'transaction', Wanted[]>;
  beginsNoTransaction?: boolean;
  /** The framework takes a record for done while the client may still hold it. */
  isUnflushed?: boolean;
}

/** Without `anchor` and `place`, it gets no fix. */
export interface ConsumerDraft extends ClientDraft, Partial<Writable> {
  /** The settings that keep it from losing, where they are not the client's own cure. Empty if only code can. */
  cure?: Wanted[];
  /** The code already has the call that this cure relies on. */
  codeCommits?: boolean;
  /** Each start joins a new group, which knows none of the earlier commits. */
  hasNoLastingGroup?: boolean;
}

export interface Reading {
  producers: Draft[];
  consumers: ConsumerDraft[];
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

/** For a framework that takes an empty value for none: drops what comes out empty once its placeholders are filled. */
export function withoutEmpty(given: Given[], source: Source, { variables }: CheckOptions): Given[] {
  return given.filter(({ entry }) => {
    const resolved = entry && resolveValue(entry, source, variables);
    return resolved?.value !== '' || resolved.missing;
  });
}

export function winnerOf(given: Given[], name: SettingName): Given | undefined {
  return given.findLast((each) => each.name === name);
}

/** No remark without an entry. */
export function remarkOn<Code extends string>(code: Code, entry?: Entry): DraftRemark<Code>[] {
  return entry ? [{ code, entry }] : [];
}

export function written(name: SettingName, entry: Entry): Given {
  return { name, value: entry.value, origin: 'written', entry };
}

export function withRemarks<Client extends DraftRemarks>(
  draft: Client,
  { refusals = [], undecided = [], notes = [] }: DraftRemarks,
): Client {
  return {
    ...draft,
    refusals: [...refusals, ...(draft.refusals ?? [])],
    undecided: [...undecided, ...(draft.undecided ?? [])],
    notes: [...(draft.notes ?? []), ...notes],
  };
}
