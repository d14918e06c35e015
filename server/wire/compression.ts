import { gunzipSync, gzipSync } from 'node:zlib';
import zstd from '@foxglove/wasm-zstd';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import { LIMITS } from '@/lib/limits';
import { Reader } from './reader';
import { WireError } from './wire-error';
import { Writer } from './writer';

/** In the order of their ids in a batch's attributes. */
export const COMPRESSIONS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
export type Compression = (typeof COMPRESSIONS)[number];

const XERIAL_MAGIC = Buffer.from('82534e4150505900', 'hex');
/** The magic number, its version and the oldest that can read it. */
const XERIAL_HEADER = Buffer.concat([XERIAL_MAGIC, Buffer.from('0000000100000001', 'hex')]);
const XERIAL_BLOCK_BYTES = 32 * 1024;
const LZ4_MAGIC = 0x04224d18;
/** The magic number, independent blocks of 64 KB, and the header's checksum. */
const LZ4_HEADER = Buffer.from('04224d18604082', 'hex');
/** lz4js may begin a match nearer to a block's end than a reader allows in a full block. So none is full. */
const LZ4_BLOCK_BYTES = 32 * 1024;
const LZ4_HASHES = 2 ** 16;

await zstd.isLoaded;

/** librdkafka sends one raw block; Java frames several. */
function unpackSnappy(packed: Buffer): Buffer {
  if (!packed.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) {
    return snappy.uncompress(packed, LIMITS.unpackedBytes);
  }
  const reader = new Reader(packed, XERIAL_HEADER.length);
  const blocks: Buffer[] = [];
  for (let size = 0; reader.remaining > 0; ) {
    const block = snappy.uncompress(reader.bytes(reader.int32()), LIMITS.unpackedBytes - size);
    size += block.length;
    blocks.push(block);
  }
  return Buffer.concat(blocks);
}

/** Framed as a broker does it, so that as many batches fit into a Fetch. */
function packSnappy(plain: Buffer): Buffer {
  const writer = new Writer().bytes(XERIAL_HEADER);
  for (let at = 0; at < plain.length; at += XERIAL_BLOCK_BYTES) {
    const block = snappy.compress(plain.subarray(at, at + XERIAL_BLOCK_BYTES));
    writer.int32(block.length).bytes(block);
  }
  return writer.finish();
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

/**
 * lz4js has no size limit and misreads frames with block checksums, so it is given measured blocks only. lz4-napi has
 * no limit either, and @foxglove/wasm-lz4, which has one, refuses every frame once it has met a damaged one.
 */
function unpackLz4(packed: Buffer): Buffer {
  const reader = new Reader(packed);
  if (reader.int32() !== LZ4_MAGIC) throw new Error('it is no LZ4 frame');
  const flags = reader.int8();
  reader.bytes(flags & 0x08 ? 10 : 2);
  const blocks: { data: Buffer; stored: boolean }[] = [];
  let size = 0;
  for (let word = reader.bytes(4).readUInt32LE(); word !== 0; word = reader.bytes(4).readUInt32LE()) {
    const block = { data: reader.bytes(word % 2 ** 31), stored: word >= 2 ** 31 };
    if (flags & 0x10) reader.int32();
    size += block.stored ? block.data.length : lz4BlockSize(block.data);
    if (size > LIMITS.unpackedBytes) throw new Error('it unpacks to more');
    blocks.push(block);
  }
  const unpacked = Buffer.alloc(size);
  let end = 0;
  for (const { data, stored } of blocks) {
    end = stored ? end + data.copy(unpacked, end) : lz4.decompressBlock(data, unpacked, 0, data.length, end);
  }
  return unpacked;
}

/** Kafka's Java client reads only independent blocks, which lz4js writes only if it is given one at a time. */
function packLz4(plain: Buffer): Buffer {
  const parts: Buffer[] = [LZ4_HEADER];
  for (let start = 0; start < plain.length; start += LZ4_BLOCK_BYTES) {
    const block = plain.subarray(start, start + LZ4_BLOCK_BYTES);
    const packed = Buffer.alloc(lz4.compressBound(block.length));
    const length = lz4.compressBlock(block, packed, 0, block.length, new Uint32Array(LZ4_HASHES));
    const isSmaller = length > 0 && length < block.length;
    const size = Buffer.alloc(4);
    size.writeUInt32LE(isSmaller ? length : 2 ** 31 + block.length);
    parts.push(size, isSmaller ? packed.subarray(0, length) : block);
  }
  return Buffer.concat([...parts, Buffer.alloc(4)]);
}

function unpackZstd(packed: Buffer): Buffer {
  try {
    return zstd.decompress(packed, LIMITS.unpackedBytes);
  } catch {
    throw new Error('it is damaged, or unpacks to more');
  }
}

const UNPACKERS: Record<Compression, (packed: Buffer) => Buffer> = {
  none: (packed) => packed,
  gzip: (packed) => gunzipSync(packed, { maxOutputLength: LIMITS.unpackedBytes }),
  snappy: unpackSnappy,
  lz4: unpackLz4,
  zstd: unpackZstd,
};

const PACKERS: Record<Compression, (plain: Buffer) => Uint8Array> = {
  none: (plain) => plain,
  gzip: (plain) => gzipSync(plain),
  snappy: packSnappy,
  lz4: packLz4,
  zstd: (plain) => zstd.compress(plain),
};

export function pack(compression: Compression, plain: Buffer): Uint8Array {
  return PACKERS[compression](plain);
}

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
