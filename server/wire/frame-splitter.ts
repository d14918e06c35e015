import { LIMITS } from '@/lib/limits';
import { WireError } from './wire-error';

const SIZE_BYTES = 4;
/** The shortest frame is a response that holds only its correlation id. */
const SMALLEST_SIZE = 4;

/** Cuts a byte stream into frames, each with its size in front. A frame is joined once, when it is whole. */
export class FrameSplitter {
  private chunks: Buffer[] = [];
  private buffered = 0;
  private needed = SIZE_BYTES;

  /** Returns the frames that this chunk completes. After a WireError the stream is of no further use. */
  push(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    const bytes = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks, this.buffered);
    const frames: Buffer[] = [];
    let at = 0;
    for (
      this.needed = bytesNeeded(bytes, at);
      this.buffered >= this.needed;
      this.needed = bytesNeeded(bytes, at)
    ) {
      frames.push(this.needed === bytes.length ? bytes : bytes.subarray(at, at + this.needed));
      at += this.needed;
      this.buffered -= this.needed;
    }
    this.chunks = this.buffered > 0 ? [bytes.subarray(at)] : [];
    return frames;
  }
}

function bytesNeeded(bytes: Buffer, at: number): number {
  if (bytes.length - at < SIZE_BYTES) return SIZE_BYTES;
  const size = bytes.readInt32BE(at);
  if (size < SMALLEST_SIZE || size > LIMITS.frameBytes) {
    throw new WireError(
      `A frame claims ${size} bytes; it must have from ${SMALLEST_SIZE} bytes to ${LIMITS.frameBytes / 1024 ** 2} MB.`,
    );
  }
  return SIZE_BYTES + size;
}
