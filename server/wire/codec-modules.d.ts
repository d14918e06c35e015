declare module 'snappyjs' {
  const snappy: {
    compress(plain: Buffer): Buffer;
    uncompress(compressed: Buffer, maxLength: number): Buffer;
  };
  export default snappy;
}

declare module 'lz4js' {
  const lz4: {
    decompressBlock(source: Uint8Array, target: Uint8Array, from: number, length: number, to: number): number;
  };
  export default lz4;
}
