import { hash } from 'node:crypto';
import { getOrAdd } from '@/lib/collections';
import { invariant } from '@/lib/core/judge/not-judged';
import { LIMITS } from '@/lib/limits';
import type { Sender, WireBatch } from '@/server/proxy/readers/reader';
import type { KafkaRecord } from '@/server/wire/record-batch';
import { type Identity, type MessageId, MessageIds } from './message-ids';
import { type Sighting, UnnamedMessages } from './unnamed-messages';

export interface Payload {
  topic: string;
  key: string | null;
  value: string | null;
}

export type InputRecord = Pick<KafkaRecord, 'key' | 'value' | 'headers'>;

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
  /** Filled only once somebody asks. */
  private readonly byText = new Map<string, number[]>();
  private indexed = 0;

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

  /** For a record that acklab writes itself, and that has an id. */
  ofOwnRecord(topic: string, record: InputRecord): number {
    const id = this.ids.of(record);
    invariant(id, 'a record of the input has no id');
    const number = this.numberOf(id, topic);
    if (this.keepPayloads) this.keepPayload(number, topic, record);
    return number;
  }

  /** For a message that the program has accepted, and that never reached the proxy. */
  ofUnsent(text: string): void {
    this.idTexts.set(++this.count, text.slice(0, LIMITS.idLength));
  }

  /** One for each topic that has had this id. */
  withId(text: string): number[] {
    while (this.indexed < this.count) {
      const id = this.idTexts.get(++this.indexed);
      if (id !== undefined) getOrAdd(this.byText, id, () => []).push(this.indexed);
    }
    return this.byText.get(text.slice(0, LIMITS.idLength)) ?? [];
  }

  private numberOf({ exact, text }: MessageId, topic: string): number {
    const number = getOrAdd(this.byId, `${topic} ${digestOf(exact)}`, () => ++this.count);
    this.idTexts.set(number, text);
    return number;
  }

  private keepPayload(number: number, topic: string, { key, value }: InputRecord): void {
    const text = (bytes: Buffer | null): string | null => bytes?.toString('utf8', 0, PAYLOAD_BYTES) ?? null;
    this.payloads.set(number, { topic, key: text(key), value: text(value) });
  }
}
