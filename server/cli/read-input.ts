import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InputError } from './input-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission to read it is missing',
};

/** Reads at most one byte more than `limitBytes`: enough for the caller to see that the file is too large. */
export async function readInput(file: string, limitBytes: number): Promise<Buffer> {
  try {
    return await buffer(createReadStream(file, { end: limitBytes }));
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${file}: ${CAUSES[code] ?? message}`);
  }
}
