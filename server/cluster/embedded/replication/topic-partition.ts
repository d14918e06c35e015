import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { encodeMarker, type Marker, stampBatch } from '@/server/wire/record-batch';
import type { TopicRules } from '../configs/topic-configs';
import { SETTINGS } from '../settings';
import { Arena } from '../storage/arena';
import { BatchLog } from '../storage/batch-log';
import type { ElectionRules } from './election';
import { Partition, type Replica, type Surroundings } from './partition';

function electionRules(replicas: number[], { minIsr, uncleanElection }: TopicRules): ElectionRules {
  return { replicas, minIsr: Math.min(minIsr, replicas.length), uncleanElection };
}

/** A partition of a client's topic. */
export class TopicPartition extends Partition<Buffer, BatchLog> {
  private readonly arena = new Arena();

  constructor(
    replicas: number[],
    readonly topic: { readonly rules: TopicRules },
    surroundings: Surroundings,
  ) {
    const newLog = (): BatchLog => new BatchLog(() => topic.rules.indexIntervalBytes);
    super(electionRules(replicas, topic.rules), newLog, surroundings);
  }

  /** Takes its topic's present settings, and its own replicas in this order. */
  reconfigure(replicas: number[]): void {
    this.rules = electionRules(replicas, this.topic.rules);
    this.changeIsr(this.leadership.isr);
    this.replicate();
  }

  deleteBelow(offset: number): void {
    for (const { log } of this.replicas) log.start = Math.max(log.start, Math.min(offset, log.end));
    this.surroundings.waits.changed();
  }

  /** The newest epoch up to this one that the replica knows, and where it ends. Both are -1 for one that is yet to come. */
  endOfEpoch(replica: Replica<BatchLog>, leaderEpoch: number): { leaderEpoch: number; endOffset: number } {
    const { log } = replica;
    const latest = replica === this.serving ? this.leaderEpoch : log.lastEpoch;
    if (leaderEpoch < 0 || leaderEpoch > latest) return { leaderEpoch: -1, endOffset: -1 };
    if (leaderEpoch === latest) return { leaderEpoch, endOffset: log.end };
    const found = log.endOfEpoch(leaderEpoch);
    return found.end > log.start
      ? { leaderEpoch: found.leaderEpoch, endOffset: found.end }
      : { leaderEpoch, endOffset: log.start };
  }

  appendBatch(leader: Replica<BatchLog>, batch: Buffer, records: number): number {
    const kept = this.arena.copy(batch);
    stampBatch(kept, leader.log.end, this.leaderEpoch);
    return this.append(leader, kept, records);
  }

  /** A marker is written with acks=all, and is not deduplicated. */
  async writeMarker(marker: Marker): Promise<number> {
    const leader = this.serving;
    if (!leader) return ERROR_CODES.NOT_LEADER_OR_FOLLOWER;
    if (!this.hasEnoughReplicas) return ERROR_CODES.NOT_ENOUGH_REPLICAS;
    if (marker.producerEpoch < leader.log.producers.epochOf(marker.producerId)) {
      return ERROR_CODES.INVALID_PRODUCER_EPOCH;
    }
    const end = this.appendBatch(leader, encodeMarker(marker, this.surroundings.clock.now()), 1);
    return this.acknowledged(leader, end, SETTINGS.markerTimeoutMs);
  }
}

export function lastStableOffset({ log, highWatermark }: Replica<BatchLog>): number {
  return Math.max(log.transactions.lastStableOffset(highWatermark), Math.min(log.start, highWatermark));
}
