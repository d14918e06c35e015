import { groupedBy } from '@/lib/collections';
import type { Entry } from '../containers/source';
import type { DraftRemarks } from '../dialects/dialect';
import type { ProgramFile } from '../files';
import { Section } from './section';

/** What Spring Boot switches on or off as a whole. A file can hold several. */
export interface Document {
  file: ProgramFile;
  entries: Entry[];
  /** The keys below `spring`. */
  spring: Section;
  /** The expressions that switch it on, in the new style or the old. One of them is enough. */
  onProfile: Entry[];
  onPlatform?: Entry;
}

/** The documents that apply, from the lowest precedence to the highest. */
export interface Activation extends Pick<DraftRemarks, 'undecided' | 'notes'> {
  documents: Document[];
  active: string[];
  /** A key about profiles that stands where Spring Boot does not take it. */
  misplaced?: Entry;
  /** One that some releases refuse there, and others use although its document is not active. */
  disputed?: Entry;
}

/** The comma-separated items of a list, with their placeholders filled from these documents. */
export type ReadList = (list: Entry[], documents: Document[]) => string[];

/** From the lowest precedence to the highest. Each gets a `part` that no other file has. */
export function documentsOf(files: ProgramFile[]): Document[] {
  let count = 0;
  return files
    .toSorted((a, b) => a.rank - b.rank)
    .flatMap((file) => {
      // Variables and flags may come from several documents of a manifest, yet they are one environment.
      const parts = groupedBy(file.source.entries, ({ part }) =>
        file.source.syntax === 'env' ? undefined : part,
      );
      return [...parts].map(([part, own]): Document => {
        count += 1;
        const entries = own.map((entry) => ({
          ...entry,
          part: part === undefined ? part : count,
          // Spring's binder passes over a byte order mark, as over any character that no name can hold.
          behindBom: entry.behindBom && !entry.key.startsWith('spring.'),
        }));
        const spring = Section.of(entries).at('spring');
        const conditions = [...spring.list('config.activate.on-profile'), ...spring.list('profiles')];
        const onProfile = conditions.filter(({ value }) => value !== '');
        const onPlatform = spring.values('config.activate.on-cloud-platform').at(-1);
        return { file, entries, spring, onProfile, onPlatform };
      });
    });
}

export function springKeysOf(documents: Document[]): Section {
  return Section.of(documents.flatMap(({ spring }) => spring.entries)).at('spring');
}

const NAME = /[^\s!&|(),]+/g;
const MAX_EXPRESSION_LENGTH = 1000;

export function namesIn(expression: string): string[] {
  return expression.match(NAME) ?? [];
}

/** `a`, `!a`, `a & b`, `a | b`, and brackets. Null if it is malformed, as when & and | meet without brackets. */
export function holds(expression: string, active: string[]): boolean | null {
  if (expression.length > MAX_EXPRESSION_LENGTH) return null;
  let flat = `(${expression.replace(NAME, (name) => (active.includes(name) ? '1' : '0')).replace(/\s/g, '')})`;
  for (let before = ''; flat !== before; ) {
    before = flat;
    flat = flat
      .replace(/!([01])/g, (_, bit) => (bit === '1' ? '0' : '1'))
      .replace(/\([01](&[01])*\)/g, (all) => (all.includes('0') ? '0' : '1'))
      .replace(/\([01](\|[01])+\)/g, (any) => (any.includes('1') ? '1' : '0'));
  }
  return flat.length === 1 ? flat === '1' : null;
}

export function matches(document: Document, active: string[], read: ReadList): boolean {
  const expressions = read(document.onProfile, [document]);
  return expressions.length === 0 || expressions.some((expression) => holds(expression, active));
}
