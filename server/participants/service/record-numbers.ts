import { hash } from 'node:crypto';
import { getOrAdd } from '@/lib/collections';
import type { Sender, WireBatch } from '@/server/proxy/readers/reader';
import type { KafkaRecord } from '@/server/wire/record-batch';
import { type Identity, type MessageId, MessageIds } from './message-ids';
import { type Sighting, UnnamedMessages } from './unnamed-messages';

export interface Payload {
  topic: string;
  key: string | null;
  value: string | null;
}

const PAYLOAD_BYTES = 200;

function digestOf(bytes: Buffer | string | null): string {
  return bytes === null ? '' : hash('sha1', bytes, 'base64');
}

function sightingOf(
  record: KafkaRecord,
  index: number,
  { topic, partition, header: batch }: WireBatch,
): Sighting {
  const { key, value, timestamp, headers } = record;
  const content = `${topic} ${digestOf(key)} ${digestOf(value)}`;
  if (batch.producerId < 0) return { content, timestamp, batch, headers: '', stream: null, sequence: -1 };
  return {
    content,
    timestamp,
    batch,
    headers: headers.map((header) => digestOf(header.value)).join(),
    stream: `${partition} ${batch.producerId} ${batch.producerEpoch}`,
    sequence: batch.baseSequence + index,
  };
}

/** The user's records carry no message number, so messages are numbered by their first appearance on the wire. */
export class RecordNumbers {
  count = 0;
  readonly ids: MessageIds;
  readonly unnamed: UnnamedMessages;
  /** These two by message number. Payloads are kept only if the operator asked for them. */
  readonly idTexts = new Map<number, string>();
  readonly payloads = new Map<number, Payload>();
  /** Messages that lack the id which others have. */
  readonly withoutId: number[] = [];
  private readonly byId = new Map<string, number>();

  constructor(
    identity: Identity,
    readonly keepPayloads: boolean,
    isAwaited: (message: number) => boolean,
  ) {
    this.ids = new MessageIds(identity);
    this.unnamed = new UnnamedMessages(() => ++this.count, isAwaited);
  }

  assign(batch: WireBatch, sender: Sender): number[] {
    const { topic, records } = batch;
    const needsId = this.ids.appliesTo(topic);
    return records.map((record, index) => {
      const known = this.count;
      const id = needsId ? this.ids.of(record) : undefined;
      const number = id
        ? this.numberOf(id, topic)
        : this.unnamed.numberOf(sightingOf(record, index, batch), sender);
      if (number > known && needsId && !id) this.withoutId.push(number);
      if (number > known && this.keepPayloads) this.keepPayload(number, topic, record);
      return number;
    });
  }

  private numberOf({ exact, text }: MessageId, topic: string): number {
    const number = getOrAdd(this.byId, `${topic} ${digestOf(exact)}`, () => ++this.count);
    this.idTexts.set(number, text);
    return number;
  }

  private keepPayload(number: number, topic: string, { key, value }: KafkaRecord): void {
    const text = (bytes: Buffer | null): string | null => bytes?.toString('utf8', 0, PAYLOAD_BYTES) ?? null;
    this.payloads.set(number, { topic, key: text(key), value: text(value) });
  }
}
