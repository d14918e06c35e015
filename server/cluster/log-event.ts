import type { ClusterEventBody, PartitionRef } from '@/lib/core/events/types';
import { type BatchHeader, decodeMarker, decodeRecords } from '@/server/wire/record-batch';
import type { Identify, ReadBatch } from './cluster';

export function eachRecord(identify: Identify): ReadBatch {
  return (records) => records.map((record) => identify(record));
}

/** What a stored batch is to a run: the end of a transaction, or messages. */
export function logEventOf(
  batch: Buffer,
  header: BatchHeader,
  { topic, partition }: PartitionRef,
  read: ReadBatch,
): ClusterEventBody {
  const {
    baseOffset: offset,
    producerId,
    producerEpoch: epoch,
    baseSequence: sequence,
    transactional,
  } = header;
  const marker = decodeMarker(batch, header);
  if (marker) return { type: 'marker', topic, partition, offset, producerId, epoch, commit: marker.commit };
  const messages = read(decodeRecords(batch, header), header, partition);
  return { type: 'batch', topic, partition, offset, producerId, epoch, sequence, transactional, messages };
}
