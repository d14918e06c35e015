import { WireError } from './wire-error';

/** An entry of two bytes becomes an object of hundreds, so the size of a frame alone does not bound memory. */
const MAX_ENTRIES = 1_000_000;

/** Reads Kafka's primitives. The buffers that it returns are views of its input, not copies. */
export class Reader {
  private entries = 0;

  constructor(
    private readonly buffer: Buffer,
    private position = 0,
  ) {}

  get remaining(): number {
    return this.buffer.length - this.position;
  }

  int8(): number {
    return this.buffer.readInt8(this.advance(1));
  }

  int16(): number {
    return this.buffer.readInt16BE(this.advance(2));
  }

  int32(): number {
    return this.buffer.readInt32BE(this.advance(4));
  }

  /** Exact up to 2^53, which no offset, timestamp or producer id reaches. */
  int64(): number {
    const start = this.advance(8);
    return this.buffer.readInt32BE(start) * 2 ** 32 + this.buffer.readUInt32BE(start + 4);
  }

  unsignedVarint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.buffer.readUInt8(this.advance(1));
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw new WireError('A variable-length integer is longer than ten bytes.');
  }

  varint(): number {
    const zigzag = this.unsignedVarint();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  bytes(length: number): Buffer {
    const start = this.advance(length);
    return this.buffer.subarray(start, start + length);
  }

  text(length: number): string {
    const start = this.advance(length);
    return this.buffer.toString('utf8', start, start + length);
  }

  list<Entry>(count: number, readEntry: () => Entry): Entry[] {
    this.entries += count;
    if (count < 0 || count > this.remaining || this.entries > MAX_ENTRIES) {
      throw new WireError(`A list claims ${count} entries, with ${this.remaining} bytes left.`);
    }
    const list: Entry[] = [];
    while (list.length < count) list.push(readEntry());
    return list;
  }

  private advance(length: number): number {
    if (length < 0 || length > this.remaining) {
      throw new WireError(`A field claims ${length} bytes, with ${this.remaining} left.`);
    }
    this.position += length;
    return this.position - length;
  }
}
