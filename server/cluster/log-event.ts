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
  ref: PartitionRef,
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
  if (marker) return { type: 'marker', ...ref, offset, producerId, epoch, commit: marker.commit };
  const messages = read(decodeRecords(batch, header), header, ref.partition);
  return { type: 'batch', ...ref, offset, producerId, epoch, sequence, transactional, messages };
}
