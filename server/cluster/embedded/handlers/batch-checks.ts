import { ERROR_CODES } from '@/lib/core/kafka/errors';
import {
  type BatchHeader,
  decodeBatchHeader,
  decodeRecords,
  hasValidCrc,
  splitBatches,
} from '@/server/wire/record-batch';
import { WireError } from '@/server/wire/wire-error';
import { SETTINGS } from '../settings';

export interface SentBatch {
  bytes: Buffer;
  header: BatchHeader;
}

function unlessMalformed<Value>(decode: () => Value): Value | null {
  try {
    return decode();
  } catch (error) {
    if (error instanceof WireError) return null;
    throw error;
  }
}

/** Null unless the field holds exactly one batch in today's format. */
export function onlyBatchOf(records: Buffer | null): SentBatch | null {
  return unlessMalformed(() => {
    const [bytes, second] = splitBatches(records);
    return bytes && !second ? { bytes, header: decodeBatchHeader(bytes) } : null;
  });
}

/** The error code for what is wrong with the batch itself, in Kafka's order. */
export function checkContent({ bytes, header }: SentBatch, maxBytes: number, now: number): number {
  if (header.baseOffset !== 0) return ERROR_CODES.INVALID_RECORD;
  if (bytes.length > maxBytes) return ERROR_CODES.MESSAGE_TOO_LARGE;
  if (!hasValidCrc(bytes)) return ERROR_CODES.CORRUPT_MESSAGE;
  const countsAgree = header.recordCount > 0 && header.recordCount === header.lastOffsetDelta + 1;
  const lacksSequence = header.producerId >= 0 && header.baseSequence < 0;
  if (!countsAgree || lacksSequence || header.control) return ERROR_CODES.INVALID_RECORD;
  const records = unlessMalformed(() => decodeRecords(bytes, header));
  if (!records?.every(({ offsetDelta }, index) => offsetDelta === index)) return ERROR_CODES.INVALID_RECORD;
  const isAhead = records.some(({ timestamp }) => timestamp > now + SETTINGS.maxTimestampAheadMs);
  return isAhead ? ERROR_CODES.INVALID_TIMESTAMP : ERROR_CODES.NONE;
}
