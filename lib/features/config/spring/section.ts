import { getOrAdd, groupedBy } from '@/lib/collections';
import type { Entry } from '../containers/source';
import { type Child, isIndex } from '../containers/source';
import { bare } from '../text';

interface Item {
  entry: Entry;
  /** The elements of its name that lie below the section. */
  rest: string[];
  /** A variable spelled a dash as an underscore on the way here, which finds a single value but no map. */
  isSplit: boolean;
  /** It lies above the others, even where it stands in the same document. */
  isOverlay?: boolean;
}

/** How many of the item's elements spell `wanted`, or 0. */
function lengthOf({ entry, rest }: Item, wanted: string): number {
  if (rest[0] === wanted || bare(rest[0] ?? '') === bare(wanted)) return 1;
  const words = entry.variable ? wanted.toLowerCase().split('-') : [];
  return words.every((word, index) => rest[index] === word) ? words.length : 0;
}

/** An overlay was read as a map first, which prefers no spelling. */
const isCanonical = ({ entry, isOverlay }: Item): boolean => !isOverlay && /^[a-z\d.-]+$/.test(entry.written);

/** Of one document's spellings of a name, Spring takes the first that it prefers, else the first. */
function oneSpelling(items: Item[], isPreferred: (item: Item) => boolean = () => false): Item[] {
  const nameOf = ({ entry, rest, isOverlay }: Item): string => [entry.part, isOverlay, ...rest].join('.');
  const spellings = groupedBy(items, nameOf);
  const chosen = new Map(
    [...spellings].map(([name, all]) => [name, (all.find(isPreferred) ?? all[0])?.entry.written]),
  );
  return items.filter((item) => {
    const { part, variable, written } = item.entry;
    return part === undefined || variable || chosen.get(nameOf(item)) === written;
  });
}

/**
 * The keys below a prefix, found as Spring Boot's binder finds them: case, dashes and underscores do not count
 * within an element, but dots do. Everything runs from the lowest precedence to the highest.
 */
export class Section {
  private readonly children = new Map<string, Section>();
  private byName?: Map<string | null, Item[]>;

  private constructor(private readonly items: Item[]) {}

  static of(entries: Entry[]): Section {
    const elementsOf = ({ key, written, variable }: Entry): string[] =>
      variable ? written.toLowerCase().split(/_+/) : key.split('.');
    return new Section(entries.map((entry) => ({ entry, rest: elementsOf(entry), isSplit: false })));
  }

  get entries(): Entry[] {
    return this.items.map(({ entry }) => entry);
  }

  get isEmpty(): boolean {
    return this.items.length === 0;
  }

  /** `path` is dotted, in kebab-case. */
  at(path: string): Section {
    return path.split('.').reduce((section: Section, element) => section.child(element), this);
  }

  /** The keys of this section, and above them those of another. */
  overlaidBy(other: Section): Section {
    return new Section([...this.items, ...other.items.map((item) => ({ ...item, isOverlay: true }))]);
  }

  /** Every value that a single property is given. */
  values(path: string): Entry[] {
    const exact = this.at(path).items.filter(({ rest }) => rest.length === 0);
    return oneSpelling(exact, isCanonical).map(({ entry }) => entry);
  }

  /** A list is never merged: it is one value with commas, or the items, of the last document that has it. */
  list(path: string): Entry[] {
    const all = this.at(path).items.filter(({ rest }) => rest.length <= 1 && rest.every(isIndex));
    const last = all.filter(({ entry }) => entry.part === all.at(-1)?.entry.part);
    const whole = last.findLast(({ rest }) => rest.length === 0);
    return (whole ? [whole] : last).map(({ entry }) => entry);
  }

  /** The keys of maps of texts, such as a client's own settings, spelled as each map gets them. */
  map(...paths: string[]): Child[] {
    const items = paths.flatMap((path) => oneSpelling(this.at(path).items));
    return items.flatMap(({ entry, rest, isSplit }) =>
      isSplit || rest.length === 0 ? [] : [{ entry, rest: rest.join('.') }],
    );
  }

  /** The names one level down, in the file's order. */
  names(): string[] {
    return [...new Set(this.items.flatMap(({ rest }) => rest.slice(0, 1)))];
  }

  /** Spares a file with many names from a search through all keys for each. */
  private candidatesFor(element: string): Item[] {
    this.byName ??= groupedBy(this.items, ({ entry, rest }) => (entry.variable ? null : bare(rest[0] ?? '')));
    // A variable may spell one name as several.
    return this.byName.has(null) ? this.items : (this.byName.get(bare(element)) ?? []);
  }

  private child(element: string): Section {
    const below = (item: Item): Item[] => {
      const length = lengthOf(item, element);
      if (length === 0) return [];
      return [{ ...item, rest: item.rest.slice(length), isSplit: item.isSplit || length > 1 }];
    };
    return getOrAdd(this.children, element, () => new Section(this.candidatesFor(element).flatMap(below)));
  }
}
