import { Reader } from './reader';
import { WireError } from './wire-error';
import { Writer } from './writer';

/** A flexible version has compact lengths, and ends each struct with tagged fields. */
export interface Dialect {
  version: number;
  flexible: boolean;
}

/** A tagged field that no table knows stays undecoded, so that what is relayed loses nothing. */
interface TaggedField {
  tag: number;
  data: Buffer;
}

/** A value to encode: each field that it leaves out gets its default. */
export type Draft<Value> = Value extends Buffer | string | number | boolean | null
  ? Value
  : Value extends (infer Entry)[]
    ? Draft<Entry>[]
    : { [Name in keyof Value]?: Draft<Value[Name]> };

interface Codec<Value> {
  read(reader: Reader, dialect: Dialect): Value;
  write(writer: Writer, value: Value, dialect: Dialect): void;
}

/** A wire type, the versions that carry it, and the value that it has in all others. */
export class Field<Value> {
  constructor(
    readonly codec: Codec<Value>,
    readonly fallback: Value,
    private readonly first = 0,
    private readonly last = Number.POSITIVE_INFINITY,
    readonly tag?: number,
  ) {}

  since(version: number): Field<Value> {
    return new Field(this.codec, this.fallback, version, this.last, this.tag);
  }

  until(version: number): Field<Value> {
    return new Field(this.codec, this.fallback, this.first, version, this.tag);
  }

  orElse(fallback: Value): Field<Value> {
    return new Field(this.codec, fallback, this.first, this.last, this.tag);
  }

  /** It travels at the end of its struct, and only if it has a value of its own (KIP-482). */
  tagged(tag: number): Field<Value> {
    return new Field(this.codec, this.fallback, this.first, this.last, tag);
  }

  isIn({ version }: Dialect): boolean {
    return version >= this.first && version <= this.last;
  }

  /** It is in this version, and has its fixed place in its struct. */
  isInLine(dialect: Dialect): boolean {
    return this.tag === undefined && this.isIn(dialect);
  }
}

export type Fields = Record<string, Field<unknown>>;

export type Struct<Table extends Fields> = { [Name in keyof Table]: Table[Name]['fallback'] } & {
  tags?: TaggedField[];
};

export const int8 = new Field<number>(
  { read: (from) => from.int8(), write: (to, value) => to.int8(value) },
  0,
);
export const int16 = new Field<number>(
  { read: (from) => from.int16(), write: (to, value) => to.int16(value) },
  0,
);
export const int32 = new Field<number>(
  { read: (from) => from.int32(), write: (to, value) => to.int32(value) },
  0,
);
export const int64 = new Field<number>(
  { read: (from) => from.int64(), write: (to, value) => to.int64(value) },
  0,
);

export const uint16 = new Field<number>(
  { read: (reader) => reader.int16() & 0xffff, write: (writer, value) => writer.int16((value << 16) >> 16) },
  0,
);

export const boolean = new Field<boolean>(
  { read: (reader) => reader.int8() !== 0, write: (writer, value) => writer.int8(value ? 1 : 0) },
  false,
);

/** As the text that Kafka's tools show, so that it can be compared and be a key. */
export const uuid = new Field<string>(
  {
    read: (reader) => reader.bytes(16).toString('base64url'),
    write: (writer, value) => writer.bytes(Buffer.from(value, 'base64url')),
  },
  'A'.repeat(22),
);

type LengthWidth = 'int16' | 'int32';

function readLength(reader: Reader, width: LengthWidth, { flexible }: Dialect): number {
  return flexible ? reader.unsignedVarint() - 1 : reader[width]();
}

function writeLength(writer: Writer, width: LengthWidth, length: number, { flexible }: Dialect): void {
  if (width === 'int16' && length > 0x7fff) throw new WireError(`A string of ${length} bytes is too long.`);
  if (flexible) writer.unsignedVarint(length + 1);
  else writer[width](length);
}

function required<Value>({ codec }: Field<Value | null>, fallback: Value): Field<Value> {
  const read = (reader: Reader, dialect: Dialect): Value => {
    const value = codec.read(reader, dialect);
    if (value === null) throw new WireError('A field that must have a value is null.');
    return value;
  };
  return new Field<Value>({ read, write: codec.write }, fallback);
}

export const nullableString = new Field<string | null>(
  {
    read(reader, dialect): string | null {
      const length = readLength(reader, 'int16', dialect);
      return length === -1 ? null : reader.text(length);
    },
    write(writer, value, dialect): void {
      const length = value === null ? -1 : Buffer.byteLength(value);
      writeLength(writer, 'int16', length, dialect);
      if (value) writer.text(value, length);
    },
  },
  null,
);

export const nullableBytes = new Field<Buffer | null>(
  {
    read(reader, dialect): Buffer | null {
      const length = readLength(reader, 'int32', dialect);
      return length === -1 ? null : reader.bytes(length);
    },
    write(writer, value, dialect): void {
      writeLength(writer, 'int32', value?.length ?? -1, dialect);
      if (value) writer.bytes(value);
    },
  },
  null,
);

export const string = required(nullableString, '');
export const bytes = required<Buffer>(nullableBytes, Buffer.alloc(0));

export function nullableArray<Entry>({ codec }: Field<Entry>): Field<Entry[] | null> {
  return new Field<Entry[] | null>(
    {
      read(reader, dialect): Entry[] | null {
        const count = readLength(reader, 'int32', dialect);
        return count === -1 ? null : reader.list(count, () => codec.read(reader, dialect));
      },
      write(writer, entries, dialect): void {
        writeLength(writer, 'int32', entries?.length ?? -1, dialect);
        for (const entry of entries ?? []) codec.write(writer, entry, dialect);
      },
    },
    null,
  );
}

export function array<Entry>(entry: Field<Entry>): Field<Entry[]> {
  return required(nullableArray(entry), []);
}

export function readTags(reader: Reader): TaggedField[] {
  return reader.list(reader.unsignedVarint(), () => ({
    tag: reader.unsignedVarint(),
    data: reader.bytes(reader.unsignedVarint()),
  }));
}

export function writeTags(writer: Writer, tags: TaggedField[] = []): void {
  writer.unsignedVarint(tags.length);
  for (const { tag, data } of tags) writer.unsignedVarint(tag).unsignedVarint(data.length).bytes(data);
}

type Values = Record<string, unknown> & { tags?: TaggedField[] };

interface Column {
  name: string;
  field: Field<unknown>;
}

function readTagged(reader: Reader, value: Values, tagged: Column[], dialect: Dialect): void {
  for (const found of readTags(reader)) {
    const column = tagged.find(({ field }) => field.tag === found.tag && field.isIn(dialect));
    if (column) value[column.name] = column.field.codec.read(new Reader(found.data), dialect);
    else {
      value.tags ??= [];
      value.tags.push(found);
    }
  }
}

function writeTagged(writer: Writer, value: Values, tagged: Column[], dialect: Dialect): void {
  let tags = value.tags;
  for (const { name, field } of tagged) {
    const { tag = 0, codec, fallback } = field;
    const own = value[name];
    if (!field.isIn(dialect)) continue;
    if (own === undefined || own === fallback || (Array.isArray(own) && own.length === 0)) continue;
    const data = new Writer();
    codec.write(data, own, dialect);
    tags = [...(tags ?? []), { tag, data: data.finish() }].sort((a, b) => a.tag - b.tag);
  }
  writeTags(writer, tags);
}

export function struct<Table extends Fields>(table: Table): Field<Struct<Table>> {
  const columns = Object.entries(table).map(([name, field]) => ({ name, field }));
  const defaults = Object.fromEntries(columns.map(({ name, field }) => [name, field.fallback]));
  const tagged = columns.filter(({ field }) => field.tag !== undefined);
  const codec: Codec<Struct<Table>> = {
    read(reader, dialect): Struct<Table> {
      const value: Values = {};
      for (const { name, field } of columns)
        value[name] = field.isInLine(dialect) ? field.codec.read(reader, dialect) : field.fallback;
      if (dialect.flexible) readTagged(reader, value, tagged, dialect);
      return value as Struct<Table>;
    },
    write(writer, value, dialect): void {
      for (const { name, field } of columns) {
        if (!field.isInLine(dialect)) continue;
        const own = value[name];
        field.codec.write(writer, own === undefined ? field.fallback : own, dialect);
      }
      if (dialect.flexible) writeTagged(writer, value, tagged, dialect);
    },
  };
  return new Field(codec, defaults as Struct<Table>);
}

export function nullableStruct<Table extends Fields>(table: Table): Field<Struct<Table> | null> {
  const { codec } = struct(table);
  return new Field<Struct<Table> | null>(
    {
      read: (reader, dialect) => (reader.int8() < 0 ? null : codec.read(reader, dialect)),
      write(writer, value, dialect): void {
        writer.int8(value ? 1 : -1);
        if (value) codec.write(writer, value, dialect);
      },
    },
    null,
  );
}

/** An array of structs, which is what most of the protocol is made of. */
export function rows<Table extends Fields>(table: Table): Field<Struct<Table>[]> {
  return array(struct(table));
}
