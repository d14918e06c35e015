import { hash } from 'node:crypto';
import type { KafkaRecord } from '@/server/wire/record-batch';

type Record = Pick<KafkaRecord, 'key' | 'value' | 'headers'>;

/** What makes two records the same message. With neither, it is their key and value. */
export interface Identity {
  header?: string;
  /** A path such as payment.id into a JSON value. */
  field?: string;
}

export interface Payload {
  topic: string;
  key: string | null;
  value: string | null;
}

const PAYLOAD_BYTES = 200;

function fieldOf(value: Buffer | null, path: string): string | undefined {
  try {
    const found = path.split('.').reduce((node, name) => node?.[name], JSON.parse(value?.toString() ?? ''));
    return found === undefined || found === null ? undefined : JSON.stringify(found);
  } catch {
    return undefined;
  }
}

/** The user's records carry no message number, so they are numbered by their first appearance on the wire. */
export class RecordNumbers {
  /** By message number, and only if the operator asked for them. */
  readonly payloads = new Map<number, Payload>();
  /** Messages that lack the header or field, and are known by key and value instead. */
  unidentified = 0;
  private readonly numbers = new Map<string, number>();

  constructor(
    private readonly identity: Identity,
    private readonly keepPayloads: boolean,
  ) {}

  get count(): number {
    return this.numbers.size;
  }

  assign(record: Record, topic: string): number {
    const id = this.idOf(record);
    const fingerprint = fingerprintOf(record, topic, id);
    const known = this.numbers.get(fingerprint);
    if (known) return known;
    const number = this.numbers.size + 1;
    this.numbers.set(fingerprint, number);
    if (id === undefined && (this.identity.header ?? this.identity.field) !== undefined) this.unidentified++;
    if (this.keepPayloads) {
      const text = (bytes: Buffer | null): string | null => bytes?.toString('utf8', 0, PAYLOAD_BYTES) ?? null;
      this.payloads.set(number, { topic, key: text(record.key), value: text(record.value) });
    }
    return number;
  }

  /** 0 for a record that did not pass through the proxy. */
  find(record: Record, topic: string): number {
    return this.numbers.get(fingerprintOf(record, topic, this.idOf(record))) ?? 0;
  }

  private idOf({ headers, value }: Record): Buffer | string | undefined {
    const { header, field } = this.identity;
    if (header !== undefined) return headers.findLast(({ key }) => key === header)?.value ?? undefined;
    return field === undefined ? undefined : fieldOf(value, field);
  }
}

function fingerprintOf({ key, value }: Record, topic: string, id: Buffer | string | undefined): string {
  const digest = (bytes: Buffer | string | null): string =>
    bytes === null ? '' : hash('sha1', bytes, 'base64');
  return id === undefined ? `${topic} ${digest(key)} ${digest(value)}` : `${topic} ${digest(id)}`;
}
