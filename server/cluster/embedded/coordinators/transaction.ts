import type { Marker } from '@/server/wire/record-batch';

export interface ProducerIdentity {
  producerId: number;
  producerEpoch: number;
}

/** Who a request claims to come from. */
export type Claim = ProducerIdentity & { transactionalId: string };

export interface PartitionName {
  topic: string;
  partition: number;
}

/** A transaction that commits offsets has this among its partitions. */
export const OFFSETS_PARTITION: PartitionName = { topic: '__consumer_offsets', partition: 0 };

/** What the coordinator stores for one transactional id. */
export interface Transaction extends ProducerIdentity {
  state: 'Empty' | 'Ongoing' | 'PrepareCommit' | 'PrepareAbort' | 'CompleteCommit' | 'CompleteAbort';
  /** The epoch before the last bump, if the producer that had it may ask for that bump again; otherwise -1. */
  previousEpoch: number;
  /** The id that takes over once this transaction is complete, because its epochs are used up. */
  nextProducerId?: number;
  /** The id that was used up last. */
  previousProducerId?: number;
  timeoutMs: number;
  startedAt: number;
  partitions: PartitionName[];
}

/** A partition that a transaction can end on. */
export interface MarkerTarget {
  readonly isWritable: boolean;
  writeMarker(marker: Marker): Promise<number>;
}

export function isEnding({ state }: Transaction): boolean {
  return state === 'PrepareCommit' || state === 'PrepareAbort';
}

export function includesPartition(partitions: PartitionName[], { topic, partition }: PartitionName): boolean {
  return partitions.some((name) => name.topic === topic && name.partition === partition);
}

/** One epoch is kept in reserve, for the markers that end a transaction of this one. */
export const LAST_EPOCH = 32_766;

export function wasUsedUp(
  { producerId, producerEpoch }: ProducerIdentity,
  transaction: Transaction,
): boolean {
  return producerId === transaction.previousProducerId && producerEpoch >= LAST_EPOCH;
}

/** Who the producer is once this transaction is complete. */
export function identityAfter({ producerId, producerEpoch, nextProducerId }: Transaction): ProducerIdentity {
  return nextProducerId === undefined
    ? { producerId, producerEpoch }
    : { producerId: nextProducerId, producerEpoch: 0 };
}
