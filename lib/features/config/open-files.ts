import type { Change } from './fix-search';
import type { CheckOptions, ConfigFile } from './types';

/** A file with what it takes to save it again as it was. */
export interface OpenFile extends ConfigFile {
  /** Java long saved its properties files as Latin-1. Any other single-byte encoding survives being read as that. */
  isLatin1?: boolean;
}

const BOM_AS_LATIN1 = '\xEF\xBB\xBF';

/** A byte order mark can change what Java reads, so it is kept. */
export function decoded(name: string, bytes: Uint8Array): OpenFile {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const isBinary = bytes.some((byte) => byte < 9);
  if (isBinary || !text.includes('\uFFFD')) return { name, text };
  const latin1 = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return { name, text: latin1.replace(new RegExp(`^${BOM_AS_LATIN1}`), '\uFEFF'), isLatin1: true };
}

/** Gives back the bytes that were decoded. A letter that Latin-1 lacks, typed since, makes the file UTF-8. */
export function encoded({ text, isLatin1 }: OpenFile): Uint8Array<ArrayBuffer> {
  const latin1 = text.replace(/^\uFEFF/, BOM_AS_LATIN1);
  if (!isLatin1 || [...latin1].some((letter) => letter > '\xFF')) return new TextEncoder().encode(text);
  return Uint8Array.from(latin1, (letter) => letter.charCodeAt(0));
}

/** What a check takes: the first file is the given one, and the others lie beside it. */
export function inputOf([given, ...beside]: ConfigFile[], options: CheckOptions): [string, CheckOptions] {
  return [given?.text ?? '', { ...options, fileName: given?.name || undefined, beside }];
}

export function withFix(files: OpenFile[], fix: Change): OpenFile[] {
  return files.map((file) => ({
    ...file,
    text: fix.files.find(({ name }) => name === file.name)?.after ?? file.text,
  }));
}
