import type { ClusterEventBody, PartitionRef } from '@/lib/events/types';
import { type BatchHeader, decodeMarker, decodeRecords } from '@/server/wire/record-batch';
import type { Identify } from './cluster';

/** What a stored batch is to a run: the end of a transaction, or messages. */
export function logEventOf(
  batch: Buffer,
  header: BatchHeader,
  ref: PartitionRef,
  identify: Identify,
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
  const messages = decodeRecords(batch, header).map((record) => identify(record));
  return { type: 'batch', ...ref, offset, producerId, epoch, sequence, transactional, messages };
}
