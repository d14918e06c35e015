import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { encodeMarker, type Marker, stampBatch } from '@/server/wire/record-batch';
import { SETTINGS } from '../settings';
import { Arena } from '../storage/arena';
import { BatchLog } from '../storage/batch-log';
import type { ElectionRules } from './election';
import { Partition, type Replica, type Surroundings } from './partition';

/** A partition of a client's topic. */
export class TopicPartition extends Partition<Buffer, BatchLog> {
  private readonly arena = new Arena();

  constructor(
    rules: ElectionRules,
    readonly maxBatchBytes: number,
    surroundings: Surroundings,
  ) {
    super(rules, () => new BatchLog(), surroundings);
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
  return log.transactions.lastStableOffset(highWatermark);
}
