import type { ClusterEventBody, PartitionRef } from '@/lib/core/events/types';
import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import type { ResponseOf } from '@/server/wire/api';
import type { Fetch } from '@/server/wire/generated/fetch';
import { OffsetForLeaderEpoch } from '@/server/wire/generated/offset-for-leader-epoch';
import { decodeBatchHeader, splitBatches } from '@/server/wire/record-batch';
import { byTopic } from '@/server/wire/topics';
import { type AdoptedLog, ClusterError, type ReadBatch, type Report } from '../cluster';
import { logEventOf } from '../log-event';
import { UnreachableError } from './address';
import type { Brokers } from './brokers';
import { logStart, rowOf, type TopicPartition } from './log-ends';

type Fetched = ResponseOf<typeof Fetch>['topics'][number]['partitions'][number];

const HOPELESS: number[] = [ERROR_CODES.OFFSET_OUT_OF_RANGE, ERROR_CODES.TOPIC_AUTHORIZATION_FAILED];

/** What has been reported of one partition. Like a follower, it finds out by leader epoch what a new leader lacks. */
export class PartitionWatch {
  /** The offset after the last batch reported. */
  position = 0;
  private marks = { high: 0, lastStable: 0 };
  private leaderHigh = 0;
  /** Where each leader epoch begins in the reported log. */
  private epochs: { epoch: number; start: number }[] = [];
  private comparedEpoch: number;
  /** A log that others write to never rests. It has settled once it is stable up to where the run's writes ended. */
  private shared:
    | { from: number; recall: AdoptedLog['recall']; writesEnded: boolean; goal?: number }
    | undefined;
  /** Each replica's log end, and the last leader epoch with whose log it is known to agree. */
  private readonly replicas = new Map<number, { end: number; epoch: number }>();

  constructor(
    public state: TopicPartition,
    private readonly ref: PartitionRef,
    private readonly brokers: Brokers,
    private readonly messagesIn: ReadBatch,
    private readonly onEvent: Report,
  ) {
    this.comparedEpoch = state.leaderEpoch;
    for (const broker of state.replicas) this.replicas.set(broker, { end: 0, epoch: state.leaderEpoch });
    this.reportLeadership();
  }

  get behind(): boolean {
    return this.position < this.leaderHigh;
  }

  sharedFrom(from: number, recall: AdoptedLog['recall']): this {
    this.position = from;
    this.shared = { from, recall, writesEnded: false };
    return this;
  }

  endWrites(): void {
    if (this.shared) this.shared.writesEnded = true;
  }

  /** Whether all of a leader's log of this length is stable and reported. */
  isSettledAt(leaderEnd: number | undefined): boolean {
    if (this.shared?.writesEnded) {
      this.shared.goal ??= leaderEnd;
      return !this.behind && this.marks.lastStable >= (this.shared.goal ?? Number.POSITIVE_INFINITY);
    }
    return [this.position, this.marks.high, this.marks.lastStable].every((offset) => offset === leaderEnd);
  }

  update(state: TopicPartition): void {
    if (state.leaderEpoch < this.state.leaderEpoch) return;
    const before = JSON.stringify(this.leadership());
    this.state = state;
    if (JSON.stringify(this.leadership()) !== before) this.reportLeadership();
  }

  /** Must pass before each fetch. */
  async compareWithLeader(): Promise<void> {
    const { leaderEpoch } = this.state;
    if (this.comparedEpoch === leaderEpoch) return;
    for (let last = this.epochs.at(-1); last; last = this.epochs.at(-1)) {
      const theirs = await this.endOfEpoch(last.epoch);
      const ownEnd = this.epochs.find(({ epoch }) => epoch > theirs.leaderEpoch)?.start ?? this.position;
      const common = Math.min(theirs.endOffset, ownEnd);
      if (common >= this.position) break;
      this.position = common;
      this.epochs = this.epochs.filter(({ start }) => start < common);
      this.report({ type: 'truncated', offset: common, ...this.ref });
    }
    this.comparedEpoch = leaderEpoch;
  }

  /** False if the broker did not serve the fetch. */
  async read({ errorCode, records, highWatermark, lastStableOffset }: Fetched): Promise<boolean> {
    if (errorCode === ERROR_CODES.OFFSET_OUT_OF_RANGE && this.shared) {
      const start = await logStart(this.brokers, this.state);
      if (start === undefined || this.passDeleted(start)) return false;
    }
    if (HOPELESS.includes(errorCode)) {
      throw new ClusterError(`acklab can no longer read ${this.state.topic}: ${errorName(errorCode)}.`);
    }
    if (errorCode) return false;
    for (const batch of splitBatches(records)) this.readBatch(batch);
    this.leaderHigh = highWatermark;
    const high = Math.min(highWatermark, this.position);
    const lastStable = Math.min(lastStableOffset, high);
    if (high !== this.marks.high || lastStable !== this.marks.lastStable) {
      this.marks = { high, lastStable };
      this.report({ type: 'watermarks', ...this.marks, ...this.ref });
    }
    return true;
  }

  async noteReplicaEnd(broker: number, end: number): Promise<void> {
    const replica = this.replicas.get(broker);
    if (!replica) return;
    const { leaderEpoch, isr } = this.state;
    const moveTo = (offset: number): void => {
      if (offset === replica.end) return;
      this.report({ type: 'replica', broker, end: offset, cut: offset < replica.end, ...this.ref });
      replica.end = offset;
    };
    // A returning replica cuts its log and catches up between two looks. It has followed the new leader
    // if its end has moved, or if the high watermark has reached that end with it in sync.
    const follows = end !== replica.end || (isr.includes(broker) && this.marks.high >= end);
    if (follows && replica.epoch < leaderEpoch) {
      moveTo(Math.min(replica.end, (await this.endOfEpoch(replica.epoch)).endOffset));
      replica.epoch = leaderEpoch;
    }
    moveTo(end);
  }

  private readBatch(batch: Buffer): void {
    const header = decodeBatchHeader(batch);
    const { baseOffset: offset, leaderEpoch } = header;
    this.passDeleted(offset);
    this.position = offset + header.lastOffsetDelta + 1;
    if (this.epochs.at(-1)?.epoch !== leaderEpoch) this.epochs.push({ epoch: leaderEpoch, start: offset });
    this.report(logEventOf(batch, header, this.ref, this.messagesIn));
  }

  /** Retention or compaction was quicker than this watcher. What lay there was stored all the same. */
  private passDeleted(to: number): boolean {
    const offset = this.position;
    if (!this.shared || to <= offset) return false;
    const messages = this.shared.recall(this.ref.partition, offset, to);
    const header = { producerId: -1, epoch: -1, sequence: -1, transactional: false };
    this.position = to;
    this.report({ type: 'batch', ...this.ref, ...header, offset, messages });
    return true;
  }

  /** To a run, every log begins at offset 0. */
  private report(event: ClusterEventBody): void {
    const since = (offset: number): number => Math.max(0, offset - (this.shared?.from ?? 0));
    if ('offset' in event) this.onEvent({ ...event, offset: since(event.offset) });
    else if (event.type === 'replica') this.onEvent({ ...event, end: since(event.end) });
    else if (event.type !== 'watermarks') this.onEvent(event);
    else this.onEvent({ ...event, high: since(event.high), lastStable: since(event.lastStable) });
  }

  private async endOfEpoch(leaderEpoch: number): Promise<{ leaderEpoch: number; endOffset: number }> {
    const { state } = this;
    const { topics } = await this.brokers.call(state.leader, OffsetForLeaderEpoch, 3, {
      replicaId: -1,
      topics: byTopic([state], ({ partition }) => ({
        partition,
        currentLeaderEpoch: state.leaderEpoch,
        leaderEpoch,
      })),
    });
    const row = rowOf(topics, state);
    if (row?.errorCode !== 0 || row.endOffset < 0) {
      throw new UnreachableError(`Broker ${state.leader} does not lead ${state.topic} yet.`);
    }
    return row;
  }

  private leadership(): { leader: number | null; isr: number[]; replicas: number[] } {
    const { leader, isr, replicas } = this.state;
    return {
      leader: leader < 0 ? null : leader,
      isr: replicas.filter((broker) => isr.includes(broker)),
      replicas,
    };
  }

  private reportLeadership(): void {
    this.report({ type: 'leadership', ...this.leadership(), ...this.ref });
  }
}
