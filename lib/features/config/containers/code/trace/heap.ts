import type { Span } from '../../../text';
import type { Expression, Literal, Routine } from '../syntax/tree';

/** Whatever has fields: a struct, a dictionary, a list, an instance, a scope, or a library's call with its arguments. */
export interface Thing {
  /** The library's function or type that made it, or a type of the file's own. */
  type?: string;
  origin?: Expression;
  /** It comes from code that is not in view, so it may have any field. */
  isOpen?: boolean;
  /** Where a field that it lacks is looked for: the scope around a scope, or an instance's class. */
  parent?: Thing;
  /** The statement that first gave it a name. */
  named?: { statement: Span; target: Expression; isInFunction: boolean };
}

/** With a `path` it is a part of the thing, such as `Producer.Retry`. Go copies a struct that is no pointer. */
export interface Reference {
  kind: 'thing';
  thing: Thing;
  path?: string;
  isCopied?: boolean;
}

export interface Closure {
  kind: 'function';
  routine: Routine;
  scope: Thing;
  receiver?: Value;
}

export type Value =
  | Reference
  | Closure
  /** A text may hold a placeholder for a variable of the environment, which `isNumber` says is converted. */
  | { kind: 'constant'; value: Literal; isNumber?: boolean }
  /** A name that is imported, or that the file does not define. */
  | { kind: 'symbol'; path: string };

export interface Write {
  /** What it may be. */
  values: Value[];
  /** The whole assignment or item, and the part that gives the value. */
  span: Span;
  source?: Expression;
  /** The field as an assignment spells it. */
  target?: Expression;
  /** The value is taken from a local variable, which Go wants to see used. */
  usesLocal?: boolean;
  order: number;
}

/** For each field, the writes of which one is the last. */
export type Fields = ReadonlyMap<string, readonly Write[]>;
export type Layer = Map<Thing, Fields>;

/** Among a field's writes: on some way through the code it is not set. */
export const UNSET: Write = { values: [], span: { start: 0, end: 0 }, order: -1 };
/** As the last part of a field's name: code that is not in view may have set any field there. */
export const ANY = '*';

const NO_FIELDS: Fields = new Map();

export const openValue = (type?: string): Reference => ({ kind: 'thing', thing: { isOpen: true, type } });

/** The paths that lead to a field: `a.b.c` has the empty one, `a` and `a.b`. */
export function pathsTo(key: string): string[] {
  return key.split('.').map((_, depth, parts) => parts.slice(0, depth).join('.'));
}

export function joinFields(all: Fields[]): Fields {
  const [first = NO_FIELDS] = all;
  if (all.every((fields) => fields === first)) return first;
  const joined = new Map<string, readonly Write[]>();
  for (const key of new Set(all.flatMap((fields) => [...fields.keys()]))) {
    const writes = all.map((fields) => fields.get(key) ?? [UNSET]);
    joined.set(
      key,
      writes.every((each) => each === writes[0]) ? (writes[0] ?? []) : [...new Set(writes.flat())],
    );
  }
  return joined;
}

/** The fields of all things, in one layer for each branch or call that has begun. */
export class Heap {
  private readonly layers: Layer[] = [new Map()];
  /** A measure of the work so far, which also orders the writes. */
  work = 0;

  find(thing: Thing): Fields | undefined {
    return this.layers.findLast((layer) => layer.has(thing))?.get(thing);
  }

  fieldsOf(thing: Thing): Fields {
    return this.find(thing) ?? NO_FIELDS;
  }

  set(thing: Thing, fields: Fields): void {
    this.work += 1 + fields.size / 20;
    this.layers.at(-1)?.set(thing, fields);
  }

  /** Unless it `isSure`, the field may also keep what it has. */
  write(thing: Thing, key: string, writes: readonly Write[], isSure = true): void {
    const fields = this.fieldsOf(thing);
    const kept = isSure ? [] : (fields.get(key) ?? [UNSET]);
    this.set(thing, new Map(fields).set(key, [...new Set([...kept, ...writes])]));
  }

  /** Follows one way through the code, and takes its changes back. `changes` gives them as they are when it is called. */
  attempt(follow: (changes: () => Layer) => void): void {
    const depth = this.layers.push(new Map()) - 1;
    follow(() => {
      const changes = new Map(this.layers.slice(depth).flatMap((layer) => [...layer]));
      this.work += changes.size / 5;
      return changes;
    });
    this.layers.pop();
  }

  /** Goes on after any one of these. A thing that only some of them made is as those left it. */
  join(ways: Layer[]): void {
    for (const thing of new Set(ways.flatMap((way) => [...way.keys()]))) {
      const before = this.find(thing) ?? (thing.isOpen ? NO_FIELDS : undefined);
      this.set(thing, joinFields(ways.flatMap((way) => way.get(thing) ?? before ?? [])));
    }
  }

  /** These things and those that they hold, as they are now. */
  snapshot(things: Thing[], into: Layer = new Map()): Layer {
    for (const thing of things.filter((each) => !into.has(each))) {
      const fields = this.fieldsOf(thing);
      this.work += 1;
      into.set(thing, fields);
      this.snapshot(thingsIn([...fields.values()].flat().flatMap(({ values }) => values)), into);
    }
    return into;
  }
}

export function thingsIn(values: Value[]): Thing[] {
  return values.flatMap((value) => (value.kind === 'thing' && !value.path ? value.thing : []));
}
