import { ERROR_CODES } from '@/lib/core/kafka/errors';
import {
  type BatchHeader,
  decodeBatchHeader,
  decodeRecords,
  hasValidCrc,
  type KafkaRecord,
  rewriteBatch,
  splitBatches,
} from '@/server/wire/record-batch';
import { unlessMalformed } from '@/server/wire/wire-error';
import type { TopicRules } from '../configs/topic-configs';

const NO_TIMESTAMP = -1;

export interface SentBatch {
  bytes: Buffer;
  header: BatchHeader;
}

/** Null unless the field holds exactly one batch in today's format. */
export function onlyBatchOf(records: Buffer | null): SentBatch | null {
  return unlessMalformed(() => {
    const [bytes, second] = splitBatches(records);
    return bytes && !second ? { bytes, header: decodeBatchHeader(bytes) } : null;
  });
}

export interface Flaw {
  errorCode: number;
  errorMessage?: string;
  recordErrors?: { batchIndex: number; batchIndexErrorMessage: string }[];
}

/** The batch as its topic keeps it, or what is wrong with the batch itself, in Kafka's order. */
export function storedForm({ bytes, header }: SentBatch, rules: TopicRules, now: number): Buffer | Flaw {
  if (header.baseOffset !== 0) return { errorCode: ERROR_CODES.INVALID_RECORD };
  if (bytes.length > rules.maxBatchBytes) return { errorCode: ERROR_CODES.MESSAGE_TOO_LARGE };
  if (!hasValidCrc(bytes)) return { errorCode: ERROR_CODES.CORRUPT_MESSAGE };
  const countsAgree = header.recordCount > 0 && header.recordCount === header.lastOffsetDelta + 1;
  const lacksSequence = header.producerId >= 0 && header.baseSequence < 0;
  if (!countsAgree || lacksSequence || header.control) return { errorCode: ERROR_CODES.INVALID_RECORD };
  const records = unlessMalformed(() => decodeRecords(bytes, header));
  if (!records?.every(({ offsetDelta }, index) => offsetDelta === index))
    return { errorCode: ERROR_CODES.INVALID_RECORD };
  const flaw = checkRecords(records, header, rules, now);
  if (flaw) return flaw;

  const { logAppendTime, compression = header.compression } = rules;
  // Some clients leave the batch's own timestamp unset.
  const maxTimestamp = logAppendTime
    ? now
    : records.reduce((most, { timestamp }) => Math.max(most, timestamp), NO_TIMESTAMP);
  if (!logAppendTime && compression === header.compression && maxTimestamp === header.maxTimestamp)
    return bytes;
  const rewritten = rewriteBatch(bytes, { compression, logAppendTime, maxTimestamp });
  return rewritten.length > rules.maxBatchBytes ? { errorCode: ERROR_CODES.MESSAGE_TOO_LARGE } : rewritten;
}

function checkRecords(
  records: KafkaRecord[],
  header: BatchHeader,
  rules: TopicRules,
  now: number,
): Flaw | undefined {
  const isOutOfRange = (timestamp: number): boolean =>
    !rules.logAppendTime &&
    timestamp !== NO_TIMESTAMP &&
    (now - timestamp > rules.maxBehindMs || timestamp - now > rules.maxAheadMs);
  const recordErrors: Flaw['recordErrors'] = [];
  let errorCode: number = ERROR_CODES.INVALID_RECORD;
  for (const { key, timestamp, offsetDelta: batchIndex } of records) {
    if (rules.needsKeys && key === null) {
      recordErrors.push({
        batchIndex,
        batchIndexErrorMessage: 'Compacted topic cannot accept message without key.',
      });
    } else if (header.logAppendTime || isOutOfRange(timestamp)) {
      errorCode = ERROR_CODES.INVALID_TIMESTAMP;
      recordErrors.push({ batchIndex, batchIndexErrorMessage: `Timestamp ${timestamp} is out of range.` });
    }
  }
  return recordErrors.length > 0
    ? { errorCode, recordErrors, errorMessage: 'One or more records have been rejected.' }
    : undefined;
}
