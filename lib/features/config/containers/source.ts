import { bare, type Edit, type Span } from '../text';
import type { ClientName, UnknownCode } from '../types';

export type Pair = [key: string, value: string];

export type Role = 'producer' | 'consumer';

/** Why a source gives no verdict. */
export interface Doubt {
  code: UnknownCode;
  detail?: string;
}

/** What source code does with a consumer, where that bears on when it commits. */
export type Habit =
  | 'listenerContainer'
  | 'reactive'
  | 'handsOver'
  | 'commitsFirst'
  | 'commitsHandedOver'
  | 'commits'
  | 'stores'
  | 'commitsInTransaction'
  | 'assigns'
  | 'polls';

/** One key and its value, whatever the container. */
export interface Entry {
  /** Dotted. Brackets and quotes are gone, and `A_B` has become `a.b`. */
  key: string;
  /** As the file spells it. */
  written: string;
  value: string;
  /** Names what stands in place of a value that only the running program knows. */
  open?: string;
  /** Where the key begins. */
  at: number;
  span: Span;
  /** The document that it belongs to, where one file holds several. */
  part?: number;
  /** A variable's name cannot hold dots or dashes, so its underscores stand for either. */
  variable?: boolean;
  /** A byte order mark precedes it, which Java reads as part of the key. */
  behindBom?: boolean;
  /** In source code, it is a number and not a string. */
  isNumber?: boolean;
  /** In source code, a branch decides whether it is set, or to what. */
  isBranch?: boolean;
  /** Because of it, nothing in its source is judged. */
  doubt?: Doubt;
  /** It is no setting, but marks where the code shows this. */
  habit?: Habit;
  /** Its placeholders find a key only as they spell it. */
  exactNames?: boolean;
  /** The text for `span` that gives it another value. */
  write(value: string): string;
  /** Adds keys under `path`, in this entry's document and style. */
  add(path: string[], pairs: Pair[]): Edit;
}

export interface Child {
  entry: Entry;
  /** The key after a prefix. */
  rest: string;
}

export type Syntax =
  'properties' | 'yaml' | 'json' | 'hocon' | 'env' | 'log' | 'code' | 'kafkajs' | 'calls' | 'unread';

/** What one program reads. A Compose file has one for each service. */
export interface Source {
  syntax: Syntax;
  name?: string;
  entries: Entry[];
  /** The client that the surroundings give away, such as an import. */
  client?: ClientName;
  /** What the surroundings show this to configure, whatever its keys. */
  roles?: Role[];
  /** The settings of a consumer that the same file builds beside it. */
  neighbour?: Entry[];
  /** The framework or tool that the surroundings show, where its keys alone would not. */
  framework?: 'nestjs' | 'flink' | 'perf-test' | 'mirror-maker' | 'debezium-server';
  /** The client's version, where the text states it. */
  version?: string;
}

export function dotted(key: string): string {
  return key
    .replace(/\.?\[/g, '.')
    .replace(/["'\]]/g, '')
    .replace(/^\./, '');
}

export const isIndex = (segment = ''): boolean => /^\d+$/.test(segment);

/** How many segments of `path` lead to `branch`, in any spelling; -1 if it does not lie on the path. */
export function depthOn(path: string[], branch: string[]): number {
  return [...path, ''].findIndex((_, depth) => bare(path.slice(0, depth).join()) === bare(branch.join()));
}

/** For a source that was read from the middle of a file. */
export function shifted(source: Source, by: number): Source {
  const move = <Moved extends Span>(span: Moved): Moved => ({
    ...span,
    start: span.start + by,
    end: span.end + by,
  });
  const moved = (entry: Entry): Entry => ({
    ...entry,
    at: entry.at + by,
    span: move(entry.span),
    add: (path, pairs) => move(entry.add(path, pairs)),
  });
  return { ...source, entries: source.entries.map(moved), neighbour: source.neighbour?.map(moved) };
}
