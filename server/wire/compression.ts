import { gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { LIMITS } from '@/lib/limits';
import { Reader } from './reader';
import { WireError } from './wire-error';

/** In the order of their ids in a batch's attributes. */
export const COMPRESSIONS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

const XERIAL_MAGIC = Buffer.from('82534e4150505900', 'hex');
const XERIAL_HEADER_BYTES = 16;
const LZ4_MAGIC = 0x04224d18;
const ZSTD_MAGIC = 0x28b52ffd;
/** fzstd moves its whole window after each block, so many tiny blocks could keep it busy for hours. */
const ZSTD_MAX_MOVED_BYTES = 2 ** 32;

function checkSize(bytes: number): void {
  if (bytes > LIMITS.unpackedBytes) throw new Error('it unpacks to more');
}

function littleEndian(reader: Reader, bytes: number): number {
  return reader.bytes(bytes).reduceRight((value, byte) => value * 256 + byte, 0);
}

/** librdkafka sends one raw block; Java frames several. */
function unpackSnappy(packed: Buffer): Buffer {
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) {
    return snappy.uncompress(packed, LIMITS.unpackedBytes);
  }
  const reader = new Reader(packed, XERIAL_HEADER_BYTES);
  const blocks: Buffer[] = [];
  for (let size = 0; reader.remaining > 0; ) {
    const block = snappy.uncompress(reader.bytes(reader.int32()), LIMITS.unpackedBytes - size);
    size += block.length;
    blocks.push(block);
  }
  return Buffer.concat(blocks);
}

function lz4BlockSize(block: Buffer): number {
  const reader = new Reader(block);
  const length = (nibble: number): number => {
    let sum = nibble;
    for (let more = nibble === 15; more; ) {
      const byte = reader.int8() & 0xff;
      sum += byte;
      more = byte === 255;
    }
    return sum;
  };
  let size = 0;
  while (reader.remaining > 0) {
    const token = reader.int8() & 0xff;
    size += reader.bytes(length(token >> 4)).length;
    if (reader.remaining === 0) break;
    reader.int16();
    size += length(token & 15) + 4;
  }
  return size;
}

/** lz4js has no size limit and misreads frames with block checksums, so it is given measured blocks only. */
function unpackLz4(packed: Buffer): Buffer {
  const reader = new Reader(packed);
  if (reader.int32() !== LZ4_MAGIC) throw new Error('it is no LZ4 frame');
  const flags = reader.int8();
  reader.bytes(flags & 0x08 ? 10 : 2);
  const blocks: { data: Buffer; stored: boolean }[] = [];
  let size = 0;
  for (let word = littleEndian(reader, 4); word !== 0; word = littleEndian(reader, 4)) {
    const block = { data: reader.bytes(word % 2 ** 31), stored: word >= 2 ** 31 };
    if (flags & 0x10) reader.int32();
    size += block.stored ? block.data.length : lz4BlockSize(block.data);
    checkSize(size);
    blocks.push(block);
  }
  const unpacked = Buffer.alloc(size);
  let end = 0;
  for (const { data, stored } of blocks) {
    end = stored ? end + data.copy(unpacked, end) : lz4.decompressBlock(data, unpacked, 0, data.length, end);
  }
  return unpacked;
}

/** Walks one frame, and returns how many bytes fzstd would move for it. */
function zstdFrameCost(reader: Reader): number {
  if (reader.int32() !== ZSTD_MAGIC) throw new Error('it is no zstd frame');
  const flags = reader.int8() & 0xff;
  const singleSegment = (flags & 0x20) !== 0;
  const descriptor = singleSegment ? 0 : reader.int8() & 0xff;
  reader.bytes((1 << (flags & 3)) >> 1);
  const contentSize = littleEndian(reader, flags >> 6 === 0 ? Number(singleSegment) : 1 << (flags >> 6));
  const window = singleSegment ? contentSize : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  checkSize(Math.max(window, contentSize));
  let cost = 0;
  for (let last = false; !last; cost += Math.max(window, 2 ** 17)) {
    const header = littleEndian(reader, 3);
    const repeatsOneByte = ((header >> 1) & 3) === 1;
    reader.bytes(repeatsOneByte ? 1 : header >> 3);
    last = (header & 1) === 1;
  }
  if (flags & 0x04) reader.int32();
  return cost;
}

function unpackZstd(packed: Buffer): Buffer {
  const reader = new Reader(packed);
  for (let cost = 0; reader.remaining > 0; ) {
    cost += zstdFrameCost(reader);
    if (cost > ZSTD_MAX_MOVED_BYTES) throw new Error('it has too many blocks for its window');
  }
  const blocks: Uint8Array[] = [];
  let size = 0;
  new Decompress((block) => {
    size += block.length;
    checkSize(size);
    blocks.push(block);
  }).push(packed, true);
  return Buffer.concat(blocks);
}

const UNPACKERS: Record<Compression, (packed: Buffer) => Buffer> = {
  none: (packed) => packed,
  gzip: (packed) => gunzipSync(packed, { maxOutputLength: LIMITS.unpackedBytes }),
  snappy: unpackSnappy,
  lz4: unpackLz4,
  zstd: unpackZstd,
};

export function unpack(compression: Compression, packed: Buffer): Buffer {
  try {
    return UNPACKERS[compression](packed);
  } catch (cause) {
    throw new WireError(
      `A ${compression} batch cannot be unpacked to at most ${LIMITS.unpackedBytes / 1024 ** 2} MB: ${(cause as Error).message}`,
      { cause },
    );
  }
}
