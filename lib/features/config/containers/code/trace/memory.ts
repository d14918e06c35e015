import type { Span } from '../../../text';
import { below } from '../../../text';
import type { Expression } from '../syntax/tree';
import {
  ANY,
  type Fields,
  Heap,
  joinFields,
  openValue,
  pathsTo,
  type Reference,
  type Thing,
  thingsIn,
  UNSET,
  type Value,
  type Write,
} from './heap';

const MOST_ALTERNATIVES = 24;

export const isNothing = (value: Value): boolean => value.kind === 'constant' && value.value === null;

export const isCollection = ({ type, parent, isOpen }: Thing): boolean => !type && !parent && !isOpen;

/** An item without a key has one that begins so. */
export const POSITION = '@';
/** Stands for any number of such items. */
export const MORE = '@more';

export function positional(fields: Fields): (readonly Write[])[] {
  return [...fields].flatMap(([key, writes]) => (key.startsWith(POSITION) ? [writes] : []));
}

export const valuesOf = (writes: readonly Write[] = []): Value[] => [
  ...new Set(writes.flatMap(({ values }) => values)),
];

/** Reading, writing and copying, where a value may be one of several. */
export class Memory extends Heap {
  /** The fields that are set on something from elsewhere. */
  readonly strays = new Map<string, Span>();

  constructor(private readonly isClient: (thing: Thing) => boolean) {
    super();
  }

  writeOf(values: Value[], span: Span, more?: Partial<Write>): Write {
    this.work += 1;
    return { values, span, order: this.work, ...more };
  }

  make(thing: Thing, fields: Fields = new Map()): Reference {
    this.set(thing, fields);
    return { kind: 'thing', thing };
  }

  /** The scope or class that has this name. */
  holderOf(thing: Thing | undefined, name: string): Thing | undefined {
    return !thing || this.fieldsOf(thing).has(name) ? thing : this.holderOf(thing.parent, name);
  }

  variable(scope: Thing, name: string): Value[] | undefined {
    const holder = this.holderOf(scope, name);
    return holder && this.bounded(valuesOf(this.fieldsOf(holder).get(name)));
  }

  field(reference: Reference, name: string): Value[] {
    const { thing } = reference;
    const key = below(reference.path, name);
    const fields = this.fieldsOf(thing);
    const writes = fields.get(key) ?? [UNSET];
    const oldest = Math.min(...writes.map(({ order }) => order));
    const isChanged = pathsTo(key).some((path) =>
      fields.get(below(path, ANY))?.some(({ order }) => order > oldest),
    );
    const inherited = writes.includes(UNSET) && thing.parent ? this.variable(thing.parent, key) : undefined;
    const otherwise = writes.includes(UNSET)
      ? (inherited ?? [{ kind: 'thing', thing, path: key } as const])
      : [];
    const values = this.bounded([...valuesOf(writes), ...otherwise]);
    const isKept = (value: Value): boolean =>
      value.kind === 'function' ||
      (value.kind === 'thing' && (Boolean(value.path) || this.isClient(value.thing)));
    return isChanged && !values.every(isKept) ? [...values, openValue()] : values;
  }

  /** The things in a list or a dictionary, which a loop or an index may give. */
  elementsOf(values: Value[]): Value[] {
    const writes = thingsIn(values)
      .filter(isCollection)
      .flatMap((thing) => [...this.fieldsOf(thing).values()].flat());
    return this.bounded(valuesOf(writes).filter(({ kind }) => kind === 'thing'));
  }

  private bounded(values: Value[]): Value[] {
    if (values.length <= MOST_ALTERNATIVES) return values;
    this.giveAway(values, { start: 0, end: 0 });
    return [openValue()];
  }

  setField(owners: Value[], name: string, write: Write): void {
    const present = owners.filter((owner) => !isNothing(owner));
    for (const owner of present) {
      if (owner.kind !== 'thing' || owner.path || owner.thing.isOpen) this.strays.set(name, write.span);
      if (owner.kind === 'thing')
        this.write(owner.thing, below(owner.path, name), [write], present.length === 1);
    }
  }

  /** Code that is not in view gets these, and may change them and whatever settings they hold. */
  giveAway(values: Value[], span: Span): void {
    const write = this.writeOf([], span);
    const shared = values.flatMap((value) => (value.kind === 'thing' && !value.isCopied ? value : []));
    for (const { thing, path } of shared) this.write(thing, below(path, ANY), [write]);
    const given = thingsIn(values);
    const held = [...this.snapshot(given.filter((thing) => !this.isClient(thing))).keys()];
    for (const thing of held)
      if (!given.includes(thing) && !this.isClient(thing)) this.write(thing, ANY, [write]);
  }

  /** The fields of whichever of these it is. What is not in view may have any. */
  contentOf(values: Value[], span: Span): Fields {
    const any: Fields = new Map([[ANY, [this.writeOf([], span)]]]);
    return joinFields(
      values.map((value): Fields => {
        if (isNothing(value)) return new Map();
        return value.kind === 'thing' &&
          !value.path &&
          !value.thing.isOpen &&
          !value.thing.type?.includes('.')
          ? this.fieldsOf(value.thing)
          : any;
      }),
    );
  }

  /** Lays `more` over `fields`, which keep what `more` may not have. */
  overlaid(fields: Fields, more: Fields): Fields {
    const result = new Map(fields);
    for (const [key, writes] of more) {
      const kept = writes.includes(UNSET) ? (fields.get(key) ?? [UNSET]) : [];
      result.set(key, [...new Set([...kept, ...writes.filter((write) => write !== UNSET)])]);
    }
    return result;
  }

  /** As it is stored or passed. */
  copied(values: Value[], source: Expression): Value[] {
    if (source.kind === 'map' || source.kind === 'call') return values;
    return values.map((value) =>
      value.kind === 'thing' && value.isCopied && !value.path
        ? { ...this.make({ ...value.thing }, this.fieldsOf(value.thing)), isCopied: true }
        : value,
    );
  }
}
