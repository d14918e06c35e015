import { INT32_MAX } from '@/lib/limits';

/** Writes Kafka's primitives into a buffer that grows. */
export class Writer {
  private length = 0;

  constructor(private buffer: Buffer = Buffer.allocUnsafe(256)) {}

  int8(value: number): this {
    this.reserve(1);
    this.length = this.buffer.writeInt8(value, this.length);
    return this;
  }

  int16(value: number): this {
    this.reserve(2);
    this.length = this.buffer.writeInt16BE(value, this.length);
    return this;
  }

  int32(value: number): this {
    this.reserve(4);
    this.length = this.buffer.writeInt32BE(value, this.length);
    return this;
  }

  int64(value: number): this {
    // The largest int64 is read as 2^63, which is one too many to write back.
    if (value >= 2 ** 63) return this.int32(INT32_MAX).int32(-1);
    return this.int32(Math.floor(value / 2 ** 32)).int32(value | 0);
  }

  unsignedVarint(value: number): this {
    this.reserve(10);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.buffer[this.length++] = (rest % 128) + 128;
    this.buffer[this.length++] = rest;
    return this;
  }

  varint(value: number): this {
    return this.unsignedVarint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  bytes(value: Buffer): this {
    this.reserve(value.length);
    this.length += value.copy(this.buffer, this.length);
    return this;
  }

  /** As a record holds its key or its value. */
  blob(value: Buffer | null = null): this {
    this.varint(value?.length ?? -1);
    return value ? this.bytes(value) : this;
  }

  text(value: string, bytes: number): this {
    this.reserve(bytes);
    this.length += this.buffer.write(value, this.length);
    return this;
  }

  finish(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(bytes: number): void {
    if (this.length + bytes <= this.buffer.length) return;
    const larger = Buffer.allocUnsafe(Math.max(2 * this.buffer.length, this.length + bytes + 256));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}
