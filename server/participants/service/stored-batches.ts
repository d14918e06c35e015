import { hash } from 'node:crypto';
import { getOrAdd } from '@/lib/collections';
import type { EventBody, PartitionAnswer, SentBatch } from '@/lib/core/events/types';
import { mayHaveAppended } from '@/lib/core/kafka/errors';
import { type AdoptedLog, ClusterError } from '@/server/cluster/cluster';
import type { WireBatch } from '@/server/proxy/readers/reader';
import type { BatchHeader, KafkaRecord } from '@/server/wire/record-batch';
import { Writer } from '@/server/wire/writer';

/** One batch on its way to a broker. */
interface Send {
  messages: number[];
  fingerprint: string;
  timestamps: string;
  transactional: boolean;
  /** Its place among those that reached the partition's broker. */
  turn: number;
  /** With acks=0 it stays under way. */
  state: 'under-way' | 'unanswered' | 'acknowledged' | 'refused' | 'stored';
  /** Another that was acknowledged with the same offset. A broker gives a repeat the offset of its original. */
  displaced?: Send;
}

interface Log {
  turns: number;
  lastStoredTurn: number;
  /** By fingerprint, in their turn: the sends that may yet show up. */
  expected: Map<string, Set<Send>>;
  /** The latest that was acknowledged with this offset, or found there. */
  atOffset: Map<number, Send>;
}

/** Used again for each fingerprint, since buffers of this size soon set off a full garbage collection. */
const SCRATCH = Buffer.allocUnsafe(256 * 1024);

/** What a broker keeps of a batch even if it packs it anew, or sets its own timestamps. */
function fingerprintOf(
  records: KafkaRecord[],
  { producerId, producerEpoch, baseSequence }: BatchHeader,
): string {
  // One call into the hash for a whole batch, since each costs as much as hashing a kilobyte.
  const writer = new Writer(SCRATCH).int8(Number(producerId >= 0));
  if (producerId >= 0) writer.int64(producerId).int16(producerEpoch).int32(baseSequence);
  for (const { key, value } of records) writer.blob(key).blob(value);
  return hash('sha1', writer.finish(), 'base64');
}

function timestampsOf(records: KafkaRecord[]): string {
  return `${records[0]?.timestamp} ${records.at(-1)?.timestamp}`;
}

/** Finds the send that wrote a stored batch. Equal records can be different messages, so their content is not enough. */
export class StoredBatches implements AdoptedLog {
  private readonly logs: Log[] = [];
  private readonly ofMessages = new WeakMap<number[], Send>();
  private readonly requests = new Map<number, SentBatch[]>();

  constructor(private readonly isCommitted: (message: number) => boolean) {}

  /** `messages` must be the very list that the batch has in its request event. */
  expect({ records, header }: WireBatch, messages: number[]): void {
    this.ofMessages.set(messages, {
      messages,
      fingerprint: fingerprintOf(records, header),
      timestamps: timestampsOf(records),
      transactional: header.transactional,
      turn: 0,
      state: 'under-way',
    });
  }

  /** Takes answers with the topic's own offsets. */
  add(event: EventBody): void {
    if (event.type === 'request') this.requests.set(event.request, event.batches);
    if (event.type !== 'forwarded' && event.type !== 'answered' && event.type !== 'dropped') return;
    for (const { messages, partition } of this.requests.get(event.request) ?? []) {
      const send = this.ofMessages.get(messages);
      const log = this.logOf(partition);
      if (send?.state !== 'under-way') continue;
      if (event.type === 'forwarded') {
        send.turn = ++log.turns;
        getOrAdd(log.expected, send.fingerprint, () => new Set()).add(send);
      } else if (event.type === 'dropped') send.state = 'unanswered';
      else this.answer(send, log, event.partitions, partition);
    }
    if (event.type !== 'forwarded') this.requests.delete(event.request);
  }

  readonly read = (records: KafkaRecord[], header: BatchHeader, partition: number): number[] => {
    const { baseOffset, lastOffsetDelta } = header;
    // Compaction has taken records out of it.
    if (records.length <= lastOffsetDelta)
      return this.acknowledgedIn(partition, baseOffset, baseOffset + lastOffsetDelta + 1);
    const log = this.logOf(partition);
    const send = this.writerOf(log, fingerprintOf(records, header), timestampsOf(records), baseOffset);
    if (!send) return records.map(() => 0);
    this.stopExpecting(send, log);
    send.state = 'stored';
    log.lastStoredTurn = send.turn;
    this.place(send, log, baseOffset);
    return send.messages;
  };

  /** The same, for a batch that a consumer gets. It may be earlier or later than the watcher, and so changes nothing. */
  peek(records: KafkaRecord[], header: BatchHeader, partition: number): number[] {
    const { baseOffset, lastOffsetDelta } = header;
    if (records.length <= lastOffsetDelta) return [];
    const fingerprint = fingerprintOf(records, header);
    return (
      this.writerOf(this.logOf(partition), fingerprint, timestampsOf(records), baseOffset)?.messages ?? []
    );
  }

  /** The markers went with the records, so a transaction counts as its client was told. */
  readonly recall = (partition: number, from: number, to: number): number[] =>
    this.acknowledgedIn(
      partition,
      from,
      to,
      ({ transactional, messages }) => !transactional || messages.every(this.isCommitted),
    );

  private acknowledgedIn(
    partition: number,
    from: number,
    to: number,
    counts = (_send: Send): boolean => true,
  ): number[] {
    const log = this.logOf(partition);
    const messages: number[] = [];
    while (from + messages.length < to) {
      const send = log.atOffset.get(from + messages.length);
      for (const message of send?.messages ?? [0]) messages.push(send && counts(send) ? message : 0);
    }
    if (messages.includes(0) && log.expected.size > 0) {
      throw new ClusterError(
        'Records were deleted before acklab could read them, and no ack says which they were.',
      );
    }
    return messages.slice(0, to - from);
  }

  private answer(send: Send, log: Log, answers: PartitionAnswer[], partition: number): void {
    const answer = answers.find((one) => one.partition === partition);
    if (answer?.error === null) this.place(send, log, answer.offset);
    const isOpen = !answer || (answer.error !== null && mayHaveAppended(answer.error));
    send.state = isOpen ? 'unanswered' : answer.error === null ? 'acknowledged' : 'refused';
    if (!isOpen) this.stopExpecting(send, log);
  }

  /** The embedded cluster shows a batch before it is answered, Apache Kafka afterwards, and again after a failover. */
  private writerOf(log: Log, fingerprint: string, timestamps: string, offset: number): Send | undefined {
    let best = log.atOffset.get(offset);
    while (best && best.fingerprint !== fingerprint) best = best.displaced;
    const fit = (send: Send): number =>
      16 * Number(send.timestamps === timestamps) +
      { acknowledged: 8, 'under-way': 4, stored: 2, unanswered: 0, refused: 0 }[send.state] +
      Number(send.turn > log.lastStoredTurn);
    const bestUnanswered = 16 + 4 + 1;
    for (const send of log.expected.get(fingerprint) ?? []) {
      if (best && fit(best) >= bestUnanswered) break;
      if (!best || fit(send) > fit(best)) best = send;
    }
    return best;
  }

  private place(send: Send, { atOffset }: Log, offset: number): void {
    for (let known = atOffset.get(offset); known; known = known.displaced) if (known === send) return;
    send.displaced = atOffset.get(offset);
    atOffset.set(offset, send);
  }

  private stopExpecting(send: Send, { expected }: Log): void {
    const sends = expected.get(send.fingerprint);
    if (sends?.delete(send) && sends.size === 0) expected.delete(send.fingerprint);
  }

  private logOf(partition: number): Log {
    this.logs[partition] ??= { turns: 0, lastStoredTurn: 0, expected: new Map(), atOffset: new Map() };
    return this.logs[partition];
  }
}
