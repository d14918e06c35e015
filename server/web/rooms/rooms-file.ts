import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { type Room, roomSchema } from '@/lib/features/rooms/room';
import { takeLock } from './lock';

const VERSION = 1;
const OWNER_ONLY = 0o600;

const contentsSchema = z.object({
  version: z.literal(VERSION),
  secret: z.string().min(32),
  rooms: z.array(roomSchema),
});

export interface Contents {
  /** The presenter's, kept so that the link outlasts a restart. */
  secret: string;
  rooms: Room[];
}

/** The one file in which a server keeps its rooms. Its constructor throws if the file cannot be this server's. */
export class RoomsFile {
  readonly contents: Contents | undefined;
  private readonly path: string;
  private readonly lockPath: string;

  constructor(
    folder: string,
    private readonly warn: (line: string) => void,
  ) {
    this.path = resolve(folder, 'rooms.json');
    this.lockPath = join(folder, 'rooms.lock');
    const holder = this.claim(folder);
    if (holder) throw new Error(`${this.path} is in use by another acklab (process ${holder})`);
    try {
      this.contents = existsSync(this.path) ? this.read() : undefined;
    } catch (error) {
      this.release();
      throw error;
    }
  }

  save(contents: Contents): Promise<void> {
    return writeFileAtomic(this.path, JSON.stringify({ version: VERSION, ...contents }), {
      mode: OWNER_ONLY,
    });
  }

  release(): void {
    rmSync(this.lockPath, { force: true });
  }

  /** Gives the process id of another server, if one has the folder. */
  private claim(folder: string): number | undefined {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return takeLock(this.lockPath);
    } catch (error) {
      throw new Error(
        `acklab cannot write to the folder ${folder} (${(error as NodeJS.ErrnoException).code})`,
      );
    }
  }

  private read(): Contents | undefined {
    const stats = statSync(this.path);
    if (!stats.isFile()) throw new Error(`${this.path} is not a file`);
    if (stats.uid !== (process.getuid?.() ?? stats.uid))
      throw new Error(`${this.path} belongs to another user`);
    chmodSync(this.path, OWNER_ONLY);
    const text = new TextDecoder().decode(readFileSync(this.path));
    let written: { version?: unknown } | null;
    try {
      written = JSON.parse(text);
    } catch {
      return this.setAside('it is not valid JSON');
    }
    if (Number(written?.version) > VERSION) throw new Error(`${this.path} was written by a newer acklab`);
    const { data, error } = contentsSchema.safeParse(written);
    return data ?? this.setAside(`${error.issues[0]?.path.join('.') || 'its content'} is not valid`);
  }

  private setAside(cause: string): undefined {
    const aside = `${this.path}.damaged-${new Date().toISOString().replaceAll(':', '-')}`;
    renameSync(this.path, aside);
    this.warn(
      `The rooms file is damaged (${cause}). It was set aside as ${aside}; acklab starts without rooms.`,
    );
    return undefined;
  }
}
