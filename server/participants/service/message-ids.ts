import { isUtf8 } from 'node:buffer';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { LIMITS } from '@/lib/limits';
import type { KafkaRecord } from '@/server/wire/record-batch';

/** What makes two records the same message. At most one is given. */
export interface Identity {
  header?: string;
  key?: boolean;
  /** Paths such as payment.id into a JSON value. Together they are the id. */
  fields?: string[];
}

/** Kafka Streams writes state and intermediate results there, so one id rightly comes again and again. */
const STREAMS_TOPIC = /-(changelog|repartition|subscription-(registration|response)-topic)$|KTABLE-FK-JOIN-/;

const ID_LENGTH = LIMITS.idLength;

export function isStreamsTopic(topic: string): boolean {
  return STREAMS_TOPIC.test(topic);
}

export interface MessageId {
  /** Equal for the same id, and for no other. */
  exact: Buffer | string;
  text: string;
}

function idOfBytes(bytes: Buffer | null | undefined): MessageId | undefined {
  if (!bytes?.length) return undefined;
  const isText = isUtf8(bytes) && !bytes.some((byte) => byte < 0x20);
  return {
    exact: bytes,
    text: isText ? bytes.toString('utf8', 0, ID_LENGTH) : `0x${bytes.toString('hex', 0, ID_LENGTH / 2)}`,
  };
}

function child(node: unknown, name: string): unknown {
  const isThere = typeof node === 'object' && node !== null && Object.hasOwn(node, name);
  return isThere ? (node as Record<string, unknown>)[name] : undefined;
}

/** The field as JSON. A number beyond 2^53 is taken as it is written, since parsing would merge it with its neighbours. */
function fieldOf(json: string, parsed: unknown, path: string): string | undefined {
  const names = path.split('.');
  const value = names.reduce(child, parsed);
  if (value === undefined || value === null || value === '') return undefined;
  const written = JSON.stringify(value);
  if (typeof value === 'string' || !/\d{15}|\de\+/.test(written)) return written;
  const node = names.reduce(
    (parent, name) => parent && findNodeAtLocation(parent, [parent.type === 'array' ? Number(name) : name]),
    parseTree(json),
  );
  return node ? json.slice(node.offset, node.offset + node.length) : written;
}

/** Reads the id of a record, and notes which parts of it no record has had. */
export class MessageIds {
  private readonly unseen: Set<string>;
  private asked = false;

  constructor(private readonly identity: Identity) {
    const { header, key, fields = [] } = identity;
    const names = header !== undefined ? [`the header "${header}"`] : key ? ['a key'] : fields.map(fieldName);
    this.unseen = new Set(names);
  }

  get isNamed(): boolean {
    const { header, key, fields } = this.identity;
    return header !== undefined || key === true || fields !== undefined;
  }

  /** Such as `the field "paymnet.id"`, if records came and none had it. */
  get neverSeen(): string | undefined {
    return this.asked ? [...this.unseen][0] : undefined;
  }

  appliesTo(topic: string): boolean {
    return this.isNamed && !isStreamsTopic(topic);
  }

  of(record: Pick<KafkaRecord, 'key' | 'value' | 'headers'>): MessageId | undefined {
    this.asked = true;
    const { header, fields } = this.identity;
    const bytes =
      header === undefined ? record.key : record.headers.findLast(({ key }) => key === header)?.value;
    const id = fields ? this.ofFields(record.value?.toString() ?? '', fields) : idOfBytes(bytes);
    if (id && !fields) this.unseen.clear();
    return id;
  }

  private ofFields(json: string, paths: string[]): MessageId | undefined {
    let parsed: unknown;
    try {
      parsed = JSON.parse(json);
    } catch {
      return undefined;
    }
    const values = paths.map((path) => fieldOf(json, parsed, path));
    const found = values.filter((value) => value !== undefined);
    for (const [index, path] of paths.entries()) if (values[index]) this.unseen.delete(fieldName(path));
    if (found.length === 0) return undefined;
    const text = found.map((value) => (value.startsWith('"') ? JSON.parse(value) : value)).join(',');
    return { exact: values.join('\n'), text: text.slice(0, ID_LENGTH) };
  }
}

function fieldName(path: string): string {
  return `the JSON field "${path}"`;
}
