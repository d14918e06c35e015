import crc32c from 'crc-32/crc32c.js';
import { COMPRESSIONS, type Compression, pack, unpack } from './compression';
import { Reader } from './reader';
import { WireError } from './wire-error';
import { Writer } from './writer';

// baseOffset:8 length:4 leaderEpoch:4 magic:1 crc:4 attributes:2 lastOffsetDelta:4 firstTimestamp:8
// maxTimestamp:8 producerId:8 producerEpoch:2 baseSequence:4 recordCount:4, then the records, perhaps packed.
const LENGTH_AT = 8;
const LEADER_EPOCH_AT = 12;
const CRC_AT = 17;
const ATTRIBUTES_AT = 21;
const MAX_TIMESTAMP_AT = 35;
const HEADER_BYTES = 61;
const MAGIC = 2;
const COMPRESSION_BITS = 0x07;
const LOG_APPEND_TIME_BIT = 0x08;
const TRANSACTIONAL_BIT = 0x10;
const CONTROL_BIT = 0x20;
const MARKER_TYPE = { abort: 0, commit: 1 };

export interface BatchHeader {
  baseOffset: number;
  leaderEpoch: number;
  compression: Compression;
  /** Then `maxTimestamp` is the broker's, and holds for every record. */
  logAppendTime: boolean;
  transactional: boolean;
  control: boolean;
  lastOffsetDelta: number;
  firstTimestamp: number;
  maxTimestamp: number;
  producerId: number;
  producerEpoch: number;
  baseSequence: number;
  recordCount: number;
}

export interface KafkaRecord {
  offsetDelta: number;
  timestamp: number;
  key: Buffer | null;
  value: Buffer | null;
  headers: { key: string; value: Buffer | null }[];
}

interface BatchDraft
  extends Partial<
    Pick<BatchHeader, 'producerId' | 'producerEpoch' | 'baseSequence' | 'transactional' | 'control'>
  > {
  timestamp: number;
  records: Partial<Pick<KafkaRecord, 'key' | 'value' | 'headers'>>[];
}

/** The whole batches of a `records` field. A Fetch response may end in a cut one, which is left out. */
export function splitBatches(records: Buffer | null): Buffer[] {
  const batches: Buffer[] = [];
  for (let start = 0; records && start + LEADER_EPOCH_AT <= records.length; ) {
    const size = LEADER_EPOCH_AT + records.readInt32BE(start + LENGTH_AT);
    if (size <= ATTRIBUTES_AT) throw new WireError(`A record batch claims ${size} bytes.`);
    if (start + size > records.length) break;
    batches.push(records.subarray(start, start + size));
    start += size;
  }
  return batches;
}

export function decodeBatchHeader(batch: Buffer): BatchHeader {
  const reader = new Reader(batch);
  const baseOffset = reader.int64();
  reader.int32();
  const leaderEpoch = reader.int32();
  const magic = reader.int8();
  if (magic !== MAGIC) throw new WireError(`A record batch has format ${magic}, not ${MAGIC}.`);
  reader.int32();
  const attributes = reader.int16();
  const compression = COMPRESSIONS[attributes & COMPRESSION_BITS];
  if (!compression) throw new WireError('A record batch names an unknown compression.');
  return {
    baseOffset,
    leaderEpoch,
    compression,
    logAppendTime: (attributes & LOG_APPEND_TIME_BIT) !== 0,
    transactional: (attributes & TRANSACTIONAL_BIT) !== 0,
    control: (attributes & CONTROL_BIT) !== 0,
    lastOffsetDelta: reader.int32(),
    firstTimestamp: reader.int64(),
    maxTimestamp: reader.int64(),
    producerId: reader.int64(),
    producerEpoch: reader.int16(),
    baseSequence: reader.int32(),
    recordCount: reader.int32(),
  };
}

export function hasValidCrc(batch: Buffer): boolean {
  return batch.length >= HEADER_BYTES && batch.readInt32BE(CRC_AT) === crcOf(batch);
}

/** Unpacks the batch if need be. It does not check the CRC. */
export function decodeRecords(batch: Buffer, header = decodeBatchHeader(batch)): KafkaRecord[] {
  const reader = new Reader(unpack(header.compression, batch.subarray(HEADER_BYTES)));
  const records = reader.list(header.recordCount, () => readRecord(reader, header.firstTimestamp));
  if (reader.remaining > 0) throw new WireError('A record batch holds more than the records that it counts.');
  return records;
}

/** An uncompressed batch at offset 0. */
export function encodeBatch(draft: BatchDraft): Buffer {
  const writer = new Writer().int64(0).int32(0).int32(-1).int8(MAGIC).int32(0);
  writer.int16((draft.transactional ? TRANSACTIONAL_BIT : 0) | (draft.control ? CONTROL_BIT : 0));
  writer.int32(draft.records.length - 1);
  writer.int64(draft.timestamp).int64(draft.timestamp);
  writer.int64(draft.producerId ?? -1);
  writer.int16(draft.producerEpoch ?? -1);
  writer.int32(draft.baseSequence ?? -1);
  writer.int32(draft.records.length);
  for (const [offsetDelta, record] of draft.records.entries()) writer.blob(encodeRecord(record, offsetDelta));
  return sealed(writer.finish());
}

/** A copy with the compression and the timestamp that its topic asks for. */
export function rewriteBatch(
  batch: Buffer,
  wanted: Pick<BatchHeader, 'compression' | 'logAppendTime' | 'maxTimestamp'>,
): Buffer {
  const { compression } = decodeBatchHeader(batch);
  const records = batch.subarray(HEADER_BYTES);
  const packed =
    compression === wanted.compression ? records : pack(wanted.compression, unpack(compression, records));
  const copy = Buffer.concat([batch.subarray(0, HEADER_BYTES), packed]);
  const kept = copy.readInt16BE(ATTRIBUTES_AT) & ~(COMPRESSION_BITS | LOG_APPEND_TIME_BIT);
  copy.writeInt16BE(
    kept | COMPRESSIONS.indexOf(wanted.compression) | (wanted.logAppendTime ? LOG_APPEND_TIME_BIT : 0),
    ATTRIBUTES_AT,
  );
  copy.set(new Writer().int64(wanted.maxTimestamp).finish(), MAX_TIMESTAMP_AT);
  return sealed(copy);
}

function sealed(batch: Buffer): Buffer {
  batch.writeInt32BE(batch.length - LEADER_EPOCH_AT, LENGTH_AT);
  batch.writeInt32BE(crcOf(batch), CRC_AT);
  return batch;
}

/** Sets, in place, the two fields that a leader fills in. The CRC does not cover them. */
export function stampBatch(batch: Buffer, baseOffset: number, leaderEpoch: number): void {
  batch.writeBigInt64BE(BigInt(baseOffset));
  batch.writeInt32BE(leaderEpoch, LEADER_EPOCH_AT);
}

export interface Marker {
  producerId: number;
  producerEpoch: number;
  commit: boolean;
  coordinatorEpoch: number;
}

export function encodeMarker(marker: Marker, timestamp: number): Buffer {
  const { producerId, producerEpoch, commit, coordinatorEpoch } = marker;
  const key = new Writer().int16(0).int16(commit ? MARKER_TYPE.commit : MARKER_TYPE.abort);
  const value = new Writer().int16(0).int32(coordinatorEpoch);
  const records = [{ key: key.finish(), value: value.finish() }];
  return encodeBatch({ producerId, producerEpoch, transactional: true, control: true, timestamp, records });
}

/** Null for a batch that does not end a transaction. */
export function decodeMarker(batch: Buffer, header = decodeBatchHeader(batch)): Marker | null {
  const [record] = header.control ? decodeRecords(batch, header) : [];
  if (!record?.key || !record.value) return null;
  const type = new Reader(record.key, 2).int16();
  if (type !== MARKER_TYPE.commit && type !== MARKER_TYPE.abort) return null;
  return {
    producerId: header.producerId,
    producerEpoch: header.producerEpoch,
    commit: type === MARKER_TYPE.commit,
    coordinatorEpoch: new Reader(record.value, 2).int32(),
  };
}

function crcOf(batch: Buffer): number {
  return crc32c.buf(batch.subarray(ATTRIBUTES_AT));
}

function readBlob(reader: Reader): Buffer | null {
  const length = reader.varint();
  return length < 0 ? null : reader.bytes(length);
}

function readRecord(reader: Reader, firstTimestamp: number): KafkaRecord {
  const length = reader.varint();
  const remainingAfter = reader.remaining - length;
  reader.int8();
  const record = {
    timestamp: firstTimestamp + reader.varint(),
    offsetDelta: reader.varint(),
    key: readBlob(reader),
    value: readBlob(reader),
    headers: reader.list(reader.varint(), () => ({
      key: reader.text(reader.varint()),
      value: readBlob(reader),
    })),
  };
  if (reader.remaining !== remainingAfter) throw new WireError('A record is not as long as it claims.');
  return record;
}

function encodeRecord(
  { key, value, headers = [] }: BatchDraft['records'][number],
  offsetDelta: number,
): Buffer {
  const writer = new Writer().int8(0).varint(0).varint(offsetDelta);
  writer.blob(key);
  writer.blob(value);
  writer.varint(headers.length);
  for (const header of headers) {
    writer.blob(Buffer.from(header.key));
    writer.blob(header.value);
  }
  return writer.finish();
}
