import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '@/lib/limits';
import { damaged, REAL_BATCHES, seeded } from '@/tests/wire/samples';
import { pack, unpack } from './compression';
import {
  decodeBatchHeader,
  decodeMarker,
  decodeRecords,
  encodeBatch,
  encodeMarker,
  hasValidCrc,
  splitBatches,
  stampBatch,
} from './record-batch';
import { WireError } from './wire-error';
import { Writer } from './writer';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const blob = fc.option(fc.uint8Array({ maxLength: 200 }).map((bytes) => Buffer.from(bytes)));
const record = fc.record({
  key: blob,
  value: blob,
  headers: fc.array(fc.record({ key: fc.string({ unit: 'grapheme' }), value: blob })),
});

test('a batch comes back as it was written, and keeps its CRC when a leader stamps it', () => {
  const facts = fc.record({
    producerId: fc.maxSafeNat(),
    producerEpoch: fc.nat(32_767),
    baseSequence: fc.nat(),
    transactional: fc.boolean(),
  });
  fc.assert(
    fc.property(facts, fc.array(record, { minLength: 1 }), (header, records) => {
      const batch = encodeBatch({ ...header, timestamp: 5, records });
      stampBatch(batch, 2 ** 40, 3);
      expect(hasValidCrc(batch)).toBe(true);
      expect(decodeBatchHeader(batch)).toMatchObject({
        ...header,
        baseOffset: 2 ** 40,
        leaderEpoch: 3,
        recordCount: records.length,
      });
      expect(decodeRecords(batch)).toEqual(
        records.map((sent, offsetDelta) => ({ ...sent, offsetDelta, timestamp: 5 })),
      );
      expect(decodeMarker(batch)).toBeNull();
    }),
    seeded(50),
  );
});

test.each([true, false])('a marker keeps commit=%s', (commit) => {
  const marker = { producerId: 9, producerEpoch: 2, commit, coordinatorEpoch: 4 };
  const batch = encodeMarker(marker, 5);
  expect(decodeMarker(batch)).toEqual(marker);
  expect(decodeRecords(batch)[0].key).toEqual(hex(commit ? '0000 0001' : '0000 0000'));
});

test('a cut batch at the end of a response is left out', () => {
  const batch = encodeBatch({ timestamp: 1, records: [{}] });
  expect(splitBatches(Buffer.concat([batch, batch, batch.subarray(0, -1)]))).toEqual([batch, batch]);
});

describe.each(REAL_BATCHES)('a batch of $name', ({ name, batch }) => {
  test('is read whole', () => {
    const compression = name.split('-')[1];
    const value = (number) => `transfer ${number} `.repeat(compression === 'none' ? 2 : 3000);
    expect(decodeBatchHeader(batch)).toMatchObject({ compression, baseSequence: 0, recordCount: 3 });
    expect(decodeRecords(batch).map((read) => [`${read.key}`, `${read.value}`])).toEqual(
      [1, 2, 3].map((n) => [`k${n}`, value(n)]),
    );
    expect(hasValidCrc(batch)).toBe(true);
  });

  test('fails its CRC when damaged, and is read or gives a WireError', () => {
    fc.assert(
      fc.property(damaged(batch, 17), (bytes) => {
        expect(hasValidCrc(bytes)).toBe(bytes.equals(batch));
        try {
          decodeRecords(bytes);
        } catch (error) {
          expect(error).toBeInstanceOf(WireError);
        }
      }),
      seeded(100),
    );
  });
});

test('reads an LZ4 frame with block checksums', () => {
  expect(
    `${unpack('lz4', hex('04224d187440bd160000009f7472616e73666572200900ffffff6650736665722064d3abfb0000000023a85e35'))}`,
  ).toBe('transfer '.repeat(100));
});

const zstdBlocks = (count, block) => Buffer.concat([...Array(count).fill(hex(block)), hex('010000')]);

test('a zstd frame that claims a huge window, or has very many blocks, gives just its content', () => {
  expect(unpack('zstd', Buffer.concat([hex('28b52ffd 00 a0'), zstdBlocks(0, '')]))).toHaveLength(0);
  const many = Buffer.concat([hex('28b52ffd 00 80'), zstdBlocks(100_000, '0a0000 61')]);
  expect(`${unpack('zstd', many)}`).toBe('a'.repeat(100_000));
});

describe('over-compressed input is refused', () => {
  const tooMuch = LIMITS.unpackedBytes + 1;
  const lz4Block = Buffer.concat([hex('1f 61 0100'), Buffer.alloc(Math.ceil(tooMuch / 255), 255), hex('00')]);
  const lz4Size = new Writer().int32(lz4Block.length).finish().reverse();

  test.each([
    ['gzip', () => gzipSync(Buffer.alloc(tooMuch), { level: 1 }), /larger than/],
    ['snappy', () => new Writer().unsignedVarint(tooMuch).finish(), /too big/],
    [
      'lz4',
      () => Buffer.concat([hex('04224d18 60 70 73'), lz4Size, lz4Block, hex('00000000')]),
      /unpacks to more/,
    ],
    ['zstd', () => Buffer.concat([hex('28b52ffd 00 38'), zstdBlocks(513, '020010 61')]), /unpacks to more/],
  ])('%s, case %#', (compression, packed, reason) => {
    expect(() => unpack(compression, packed())).toThrow(reason);
  });
});

test.each(['gzip', 'snappy', 'lz4', 'zstd'])('%s shrinks what repeats, across several blocks', (codec) => {
  const plain = Buffer.from('transfer '.repeat(20_000));
  const packed = Buffer.from(pack(codec, plain));
  expect([packed.length < plain.length / 10, unpack(codec, packed).equals(plain)]).toEqual([true, true]);
});
