import { createReadStream, readFileSync, statSync } from 'node:fs';
import { InputError } from './input-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission to read it is missing',
};

function refuse(file: string, error: unknown): never {
  const { code = '', message } = error as NodeJS.ErrnoException;
  throw new InputError(`${file}: ${CAUSES[code] ?? message}`);
}

/** A pipe has none. */
function sizeOf(file: string): number | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() ? stats.size : undefined;
  } catch (error) {
    return refuse(file, error);
  }
}

async function chunksOf(file: string, size: number | undefined, limitBytes: number): Promise<Buffer[]> {
  try {
    // A stream takes many times as long, which tells in a folder of many files.
    if (size !== undefined && size <= limitBytes) return [readFileSync(file)];
    return await createReadStream(file, { end: limitBytes }).toArray();
  } catch (error) {
    return refuse(file, error);
  }
}

const joined = (chunks: Buffer[]): Buffer => (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);

/** Reads at most one byte more than `limitBytes`: enough for the caller to see that the file is too large. */
export async function readInput(file: string, limitBytes: number): Promise<Buffer> {
  return joined(await chunksOf(file, sizeOf(file), limitBytes));
}

/** Gives nothing for a file that is too large. Only a pipe must be read to find that out. */
export async function readWithin(file: string, limitBytes: number): Promise<Buffer | undefined> {
  const size = sizeOf(file);
  if (size !== undefined && size > limitBytes) return undefined;
  const chunks = await chunksOf(file, size, limitBytes);
  return chunks.reduce((sum, { length }) => sum + length, 0) > limitBytes ? undefined : joined(chunks);
}
