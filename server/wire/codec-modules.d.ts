declare module 'snappyjs' {
  const snappy: {
    compress(plain: Buffer): Buffer;
    uncompress(compressed: Buffer, maxLength: number): Buffer;
  };
  export default snappy;
}

declare module 'lz4js' {
  const lz4: {
    compressBound(length: number): number;
    /** 0 if it finds nothing to shorten. */
    compressBlock(
      source: Uint8Array,
      target: Uint8Array,
      from: number,
      length: number,
      hashes: Uint32Array,
    ): number;
    decompressBlock(source: Uint8Array, target: Uint8Array, from: number, length: number, to: number): number;
  };
  export default lz4;
}
