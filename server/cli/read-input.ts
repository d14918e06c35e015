import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError } from './input-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission to read it is missing',
};

async function chunksOf(file: string, limitBytes: number): Promise<Buffer[]> {
  try {
    return await createReadStream(file, { end: limitBytes }).toArray();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new InputError(`${file}: ${CAUSES[code] ?? message}`);
  }
}

/** Reads at most one byte more than `limitBytes`: enough for the caller to see that the file is too large. */
export async function readInput(file: string, limitBytes: number): Promise<Buffer> {
  return Buffer.concat(await chunksOf(file, limitBytes));
}

/** Gives nothing for a file that is too large. Only a pipe, which has no size, must be read to find that out. */
export async function readWithin(file: string, limitBytes: number): Promise<Buffer | undefined> {
  const stats = await stat(file).catch(() => undefined);
  if (stats?.isFile() && stats.size > limitBytes) return undefined;
  const chunks = await chunksOf(file, limitBytes);
  return chunks.reduce((sum, { length }) => sum + length, 0) > limitBytes ? undefined : Buffer.concat(chunks);
}
