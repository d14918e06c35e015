import crc32 from 'crc-32';

/** Eight hexadecimal digits. It shows accidents, such as a changed character, and is no signature. */
export function checksumOf(text: string): string {
  return (crc32.str(text) >>> 0).toString(16).padStart(8, '0');
}
