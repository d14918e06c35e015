import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { BatchHeader, Marker } from '@/server/wire/record-batch';

const REMEMBERED_BATCHES = 5;
const SEQUENCE_RANGE = 2 ** 31;

interface ProducerState {
  epoch: number;
  coordinatorEpoch: number;
  lastTimestamp: number;
  /** The newest batches of this epoch, oldest first. */
  batches: BatchHeader[];
}

export function lastSequenceOf(batch: BatchHeader): number {
  return (batch.baseSequence + batch.lastOffsetDelta) % SEQUENCE_RANGE;
}

/** What one replica remembers of each producer id: all there is to idempotence on the broker's side. */
export class ProducerStates {
  readonly byId = new Map<number, ProducerState>();
  /** The lowest sequence with which each producer has asked to open its next transaction here. */
  private readonly verifications = new Map<
    number,
    { epoch: number; lowestSequence: number; startsAtZero: boolean }
  >();

  /** Takes a stored batch as it is: followers and replays check nothing. */
  record(batch: BatchHeader, marker: Marker | null): void {
    const state = this.byId.get(batch.producerId) ?? {
      epoch: -1,
      coordinatorEpoch: -1,
      lastTimestamp: -1,
      batches: [],
    };
    this.byId.set(batch.producerId, state);
    if (batch.producerEpoch !== state.epoch) state.batches = [];
    state.epoch = batch.producerEpoch;
    state.lastTimestamp = batch.maxTimestamp;
    if (marker) state.coordinatorEpoch = marker.coordinatorEpoch;
    else if (state.batches.push(batch) > REMEMBERED_BATCHES) state.batches.shift();
    if (batch.transactional) this.verifications.delete(batch.producerId);
  }

  /** Kafka's snapshot on disk holds only the newest batch of each producer. */
  reduceToSnapshot(): void {
    for (const state of this.byId.values()) state.batches = state.batches.slice(-1);
    this.verifications.clear();
  }

  epochOf(producerId: number): number {
    return this.byId.get(producerId)?.epoch ?? -1;
  }

  /** The stored batch that this one repeats. The payload is not compared. */
  originalOf(batch: BatchHeader): BatchHeader | undefined {
    return this.byId
      .get(batch.producerId)
      ?.batches.find(
        (stored) =>
          stored.producerEpoch === batch.producerEpoch &&
          stored.baseSequence === batch.baseSequence &&
          stored.lastOffsetDelta === batch.lastOffsetDelta,
      );
  }

  /**
   * As in Kafka, the note outlives a batch that is refused or deduplicated. In transaction protocol 2, each
   * transaction has an epoch of its own, and so starts at sequence 0.
   */
  noteVerification({ producerId, producerEpoch, baseSequence }: BatchHeader, isProtocol2: boolean): void {
    const noted = this.verifications.get(producerId);
    const isLower = producerEpoch === noted?.epoch && baseSequence < noted.lowestSequence;
    if (!noted || producerEpoch > noted.epoch || isLower) {
      const startsAtZero = noted?.startsAtZero ?? isProtocol2;
      this.verifications.set(producerId, {
        epoch: producerEpoch,
        lowestSequence: baseSequence,
        startsAtZero,
      });
    }
  }

  /** The error code for a batch that is no repeat. An unknown producer may begin at any sequence. */
  check(batch: BatchHeader): number {
    if (batch.producerEpoch < this.epochOf(batch.producerId)) return ERROR_CODES.INVALID_PRODUCER_EPOCH;
    const verification = this.verifications.get(batch.producerId);
    const state = this.byId.get(batch.producerId);
    const mustBeZero = verification?.startsAtZero && !state?.batches.length;
    if (verification && batch.baseSequence > (mustBeZero ? 0 : verification.lowestSequence)) {
      return ERROR_CODES.OUT_OF_ORDER_SEQUENCE_NUMBER;
    }
    if (!state || state.epoch === -1) return ERROR_CODES.NONE;
    const previous = batch.producerEpoch === state.epoch ? state.batches.at(-1) : undefined;
    const expected = previous ? (lastSequenceOf(previous) + 1) % SEQUENCE_RANGE : 0;
    return batch.baseSequence === expected ? ERROR_CODES.NONE : ERROR_CODES.OUT_OF_ORDER_SEQUENCE_NUMBER;
  }
}
