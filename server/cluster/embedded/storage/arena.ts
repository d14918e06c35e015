const CHUNK_BYTES = 32 * 1024;

/** Packs what logs keep side by side. In Node's shared pool, each small batch would pin the garbage around it. */
export class Arena {
  private free = Buffer.alloc(0);

  copy(bytes: Buffer): Buffer {
    if (bytes.length > CHUNK_BYTES / 4) return Buffer.from(bytes);
    if (bytes.length > this.free.length) this.free = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const kept = this.free.subarray(0, bytes.copy(this.free));
    this.free = this.free.subarray(bytes.length);
    return kept;
  }
}
