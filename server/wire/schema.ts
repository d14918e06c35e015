import type { Reader } from './reader';
import type { Topics } from './topics';
import { WireError } from './wire-error';
import type { Writer } from './writer';

/** A flexible version has compact lengths, and ends each struct with tagged fields. */
export interface Dialect {
  version: number;
  flexible: boolean;
}

/** Tagged fields stay undecoded, so that what is relayed loses nothing. */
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
  ) {}

  since(version: number): Field<Value> {
    return new Field(this.codec, this.fallback, version, this.last);
  }

  until(version: number): Field<Value> {
    return new Field(this.codec, this.fallback, this.first, version);
  }

  orElse(fallback: Value): Field<Value> {
    return new Field(this.codec, fallback, this.first, this.last);
  }

  isIn(version: number): boolean {
    return version >= this.first && version <= this.last;
  }
}

export type Fields = Record<string, Field<unknown>>;

export type Struct<Table extends Fields> = { [Name in keyof Table]: Table[Name]['fallback'] } & {
  tags?: TaggedField[];
};

function integer(width: 'int8' | 'int16' | 'int32' | 'int64'): Field<number> {
  return new Field({ read: (reader) => reader[width](), write: (writer, value) => writer[width](value) }, 0);
}

export const int8 = integer('int8');
export const int16 = integer('int16');
export const int32 = integer('int32');
export const int64 = integer('int64');

export const boolean = new Field<boolean>(
  { read: (reader) => reader.int8() !== 0, write: (writer, value) => writer.int8(value ? 1 : 0) },
  false,
);

export const uuid = new Field<Buffer>(
  { read: (reader) => reader.bytes(16), write: (writer, value) => writer.bytes(value) },
  Buffer.alloc(16),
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
      const encoded = value === null ? null : Buffer.from(value);
      writeLength(writer, 'int16', encoded?.length ?? -1, dialect);
      if (encoded) writer.bytes(encoded);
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

export function struct<Table extends Fields>(table: Table): Field<Struct<Table>> {
  const fields = Object.entries(table);
  const codec: Codec<Struct<Table>> = {
    read(reader, dialect): Struct<Table> {
      const value: Record<string, unknown> = {};
      for (const [name, field] of fields) {
        value[name] = field.isIn(dialect.version) ? field.codec.read(reader, dialect) : field.fallback;
      }
      const tags = dialect.flexible ? readTags(reader) : [];
      if (tags.length > 0) value.tags = tags;
      return value as Struct<Table>;
    },
    write(writer, value, dialect): void {
      for (const [name, field] of fields) {
        if (!field.isIn(dialect.version)) continue;
        field.codec.write(writer, value[name] === undefined ? field.fallback : value[name], dialect);
      }
      if (dialect.flexible) writeTags(writer, value.tags);
    },
  };
  const defaults = Object.fromEntries(fields.map(([name, field]) => [name, field.fallback]));
  return new Field(codec, defaults as Struct<Table>);
}

/** An array of structs, which is what most of the protocol is made of. */
export function rows<Table extends Fields>(table: Table): Field<Struct<Table>[]> {
  return array(struct(table));
}

/** A row for each partition, nested under its topic. */
export function byPartition<Table extends Fields>(table: Table): Field<Topics<Struct<Table>>> {
  return rows({ name: string, partitions: rows(table) });
}
