import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/limits';
import { seeded } from '@/tests/wire/samples';
import { FrameSplitter } from './frame-splitter';
import { WireError } from './wire-error';
import { Writer } from './writer';

const framed = (body) => new Writer().int32(body.length).bytes(Buffer.from(body)).finish();

function split(stream, chunkBytes) {
  const splitter = new FrameSplitter();
  const frames = [];
  for (let at = 0; at < stream.length; at += chunkBytes)
    frames.push(...splitter.push(stream.subarray(at, at + chunkBytes)));
  return frames;
}

test('gives the same frames however the stream is cut, down to one byte at a time', () => {
  const frames = fc.array(fc.uint8Array({ minLength: 4, maxLength: 40 }).map(framed));
  fc.assert(
    fc.property(frames, fc.integer({ min: 2, max: 200 }), (sent, chunkBytes) => {
      expect(split(Buffer.concat(sent), 1)).toEqual(sent);
      expect(split(Buffer.concat(sent), chunkBytes)).toEqual(sent);
    }),
    seeded(100),
  );
});

test('takes the largest frame in small pieces', () => {
  const largest = framed(Buffer.alloc(LIMITS.frameBytes, 1));
  expect(split(largest, 256).map((frame) => frame.equals(largest))).toEqual([true]);
});

test.each([-1, 0, 3, LIMITS.frameBytes + 1])('refuses the size %i as soon as it is known', (size) => {
  expect(() => new FrameSplitter().push(new Writer().int32(size).finish())).toThrow(WireError);
});
