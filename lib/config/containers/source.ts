import { bare, type Edit, type Span } from '../text';

export type Pair = [key: string, value: string];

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
  /** The text for `span` that gives it another value. */
  write(value: string): string;
  /** Adds keys under `path`, in this entry's document and style. */
  add(path: string[], pairs: Pair[]): Edit;
}

export type Syntax = 'properties' | 'yaml' | 'json' | 'env' | 'log' | 'code' | 'kafkajs';

/** What one program reads. A Compose file has one for each service. */
export interface Source {
  syntax: Syntax;
  name?: string;
  entries: Entry[];
  /** The client that the surroundings give away, such as an import. */
  client?: 'java' | 'librdkafka';
  /** The surroundings show that this configures a producer, whatever its keys. */
  producer?: boolean;
  /** Every value is a secret, whatever its key. */
  secret?: boolean;
  /** The client's version, where the text states it. */
  version?: string;
}

export function dotted(key: string): string {
  return key
    .replace(/\.?\[/g, '.')
    .replace(/["'\]]/g, '')
    .replace(/^\./, '');
}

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
  const entries = source.entries.map(
    (entry): Entry => ({
      ...entry,
      at: entry.at + by,
      span: move(entry.span),
      add: (path, pairs) => move(entry.add(path, pairs)),
    }),
  );
  return { ...source, entries };
}
