const LARGEST_INT64 = 2n ** 63n - 1n;

/** Writes Kafka's primitives into a buffer that grows. */
export class Writer {
  private buffer = Buffer.allocUnsafe(256);
  private length = 0;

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
    this.reserve(8);
    // The largest int64 is read as 2^63, which is one too many to write back.
    this.length = this.buffer.writeBigInt64BE(value >= 2 ** 63 ? LARGEST_INT64 : BigInt(value), this.length);
    return this;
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
