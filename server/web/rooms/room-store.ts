import { randomBytes } from 'node:crypto';
import type { Room } from '@/lib/features/rooms/room';
import { RoomError } from '@/lib/features/rooms/room-error';
import { RoomsFile } from './rooms-file';

type Rooms = ReadonlyMap<string, Room>;

/** A judged run is kept; one that was under way died with the server. */
function withoutLiveRuns(room: Room): Room {
  return { ...room, runs: Object.fromEntries(Object.entries(room.runs).filter(([, { packed }]) => packed)) };
}

/**
 * All rooms of a server. A change applies to `latest` at once and to `saved` when it is on disk; browsers are
 * shown only `saved`. The changes that arrive during one write share the next.
 */
export class RoomStore {
  readonly secret: string;
  /** Why this server has no rooms. The rest of acklab works without them. */
  readonly unavailable: string | null = null;
  latest: Rooms;
  saved: Rooms;
  private readonly file: RoomsFile | undefined;
  private waiting: { resolve(): void; reject(error: Error): void }[] = [];
  private writing: Promise<void> | undefined;

  /** Without a folder, rooms last as long as the process. */
  constructor(
    folder: string | undefined,
    private readonly warn: (line: string) => void,
  ) {
    try {
      this.file = folder === undefined ? undefined : new RoomsFile(folder, warn);
    } catch (error) {
      this.unavailable = `${(error as Error).message}. Choose another folder with --data-dir.`;
      warn(`This server has no workshop rooms: ${this.unavailable}`);
    }
    const kept = this.file?.contents;
    this.secret = kept?.rooms.length ? kept.secret : randomBytes(24).toString('base64url');
    this.saved = new Map(kept?.rooms.map((room) => [room.code, withoutLiveRuns(room)]));
    this.latest = this.saved;
  }

  find(code: string): Room {
    const room = this.latest.get(code);
    if (!room) throw new RoomError('unknown');
    return room;
  }

  /** Resolves once the change is on disk. With no room, the room of that code is ended. */
  put(code: string, room: Room | undefined): Promise<void> {
    const rooms = new Map(this.latest);
    if (room) rooms.set(code, room);
    else rooms.delete(code);
    this.latest = rooms;
    const stored = new Promise<void>((resolve, reject) => this.waiting.push({ resolve, reject }));
    this.writing ??= this.write();
    return stored;
  }

  async close(): Promise<void> {
    await this.writing;
    this.file?.release();
  }

  private async write(): Promise<void> {
    while (this.waiting.length > 0) {
      const [rooms, batch] = [this.latest, this.waiting.splice(0)];
      try {
        await this.file?.save({ secret: this.secret, rooms: [...rooms.values()] });
        this.saved = rooms;
        for (const { resolve } of batch) resolve();
      } catch (error) {
        this.warn(`The rooms file could not be saved: ${(error as Error).message}`);
        // Later changes were built on the failed ones, and fall with them.
        this.latest = this.saved;
        const refusal = new RoomError('notSaved');
        for (const { reject } of [...batch, ...this.waiting.splice(0)]) reject(refusal);
      }
    }
    this.writing = undefined;
  }
}
