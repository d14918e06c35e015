import { fieldName, NONE_IS_MINUS_ONE } from './names';

interface FieldSpec {
  name: string;
  type: string;
  versions: string;
  nullableVersions?: string;
  taggedVersions?: string;
  flexibleVersions?: string;
  tag?: number | string;
  default?: string | number | boolean;
  fields?: FieldSpec[];
}

export interface MessageSpec {
  name: string;
  apiKey: number;
  validVersions: string;
  flexibleVersions: string;
  latestVersionUnstable?: boolean;
  fields: FieldSpec[];
  commonStructs?: { name: string; fields: FieldSpec[] }[];
}

type Versions = [first: number, last: number];

const PRIMITIVES: Record<string, string> = { bool: 'boolean', records: 'bytes' };
const PRIMITIVE = /^(bool|u?int\d+|string|bytes|records|uuid)$/;

function parseVersions(text: string): Versions {
  const [first, last = first] = text.replace('+', '-Infinity').split('-').map(Number);
  return [first ?? Number.NaN, last ?? Number.NaN];
}

function overlap([first, last]: Versions, text: string): Versions {
  const other = parseVersions(text);
  return [Math.max(first, other[0]), Math.min(last, other[1])];
}

/** A broker does not offer a version that is still unstable. */
export function offeredVersions({ validVersions, latestVersionUnstable }: MessageSpec): Versions {
  const [first, last] = parseVersions(validVersions);
  return [first, latestVersionUnstable ? last - 1 : last];
}

/** The source of one message's table, in the terms of server/wire/schema.ts. */
export function tableOf(message: MessageSpec, offered: Versions): string {
  function table(fields: FieldSpec[], within: Versions): string {
    const names = new Set<string>();
    const lines = fields.flatMap((field) => {
      const versions = overlap(within, field.versions);
      if (versions[0] > versions[1]) return [];
      const name = fieldName(message.name, field.name);
      if (names.has(name)) throw new Error(`${message.name} would have two fields called ${name}.`);
      names.add(name);
      return `${name}: ${column(field, versions, within)}`;
    });
    return lines.length > 3 || within === offered ? `{\n${lines.join(',\n')}}` : `{${lines.join(', ')}}`;
  }

  function column(field: FieldSpec, versions: Versions, within: Versions): string {
    const taggedSince = field.taggedVersions && overlap(versions, field.taggedVersions)[0];
    if (field.flexibleVersions || (taggedSince !== undefined && taggedSince !== versions[0])) {
      throw new Error(`${message.name}.${field.name} changes its encoding in a way that no table can say.`);
    }
    const fallback = NONE_IS_MINUS_ONE.includes(`${message.name}.${field.name}`)
      ? '-1'
      : fallbackOf(field, versions);
    return [
      typeOf(field, versions),
      versions[0] > within[0] ? `.since(${versions[0]})` : '',
      versions[1] < within[1] ? `.until(${versions[1]})` : '',
      fallback ? `.orElse(${fallback})` : '',
      field.tag === undefined ? '' : `.tagged(${field.tag})`,
    ].join('');
  }

  function typeOf({ type, fields, nullableVersions }: FieldSpec, versions: Versions): string {
    const entry = type.replace('[]', '');
    if (PRIMITIVE.test(entry)) {
      const name = PRIMITIVES[entry] ?? entry;
      if (entry !== type) return `${nullableVersions ? 'nullableArray' : 'array'}(${name})`;
      return nullableVersions ? `nullable${name.replace(/^./, (first) => first.toUpperCase())}` : name;
    }
    const members = fields ?? message.commonStructs?.find(({ name }) => name === entry)?.fields;
    if (!members) throw new Error(`${message.name} uses the unknown type ${type}.`);
    const inner = table(members, versions);
    if (entry === type) return `${nullableVersions ? 'nullableStruct' : 'struct'}(${inner})`;
    return nullableVersions ? `nullableArray(struct(${inner}))` : `rows(${inner})`;
  }

  return table(message.fields, offered);
}

/** Undefined where the type's own will do: zero, empty, or null for a field that may be null in all of its versions. */
function fallbackOf(field: FieldSpec, versions: Versions): string | undefined {
  const given = String(field.default ?? '').toLowerCase();
  const isSometimesNullable =
    field.nullableVersions && overlap(versions, field.nullableVersions)[0] > versions[0];
  if (isSometimesNullable && given === '') return field.type === 'string' ? "''" : '[]';
  if (['', '0', 'false', 'null'].includes(given)) return undefined;
  if (field.type === 'string') return JSON.stringify(field.default);
  // The largest int64 is no exact number.
  return Number(given) === 2 ** 63 ? '2 ** 63' : given;
}
