import { randomUUID } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { EVENTS_VERSION } from '@/lib/core/events/migrations';
import type { RunEvent } from '@/lib/core/events/types';
import type { Recording, RunResult } from '@/lib/core/judge/types';
import { recordingOf, viewOfRecording } from '@/lib/features/keep/recording';
import { CHALLENGE_IDS, CHALLENGES, markOf } from '@/lib/features/lessons/challenges';
import { type Room, SPOTLIGHT } from '@/lib/features/rooms/room';
import { RoomError } from '@/lib/features/rooms/room-error';
import type { SeatState } from '@/lib/features/rooms/views';
import type { Seat } from '../caller';
import type { WatchedRun } from '../watched-run';
import type { RoomStore } from './room-store';

/** A longer run is not kept. What is on disk is written again with every vote. */
const MOST_EVENTS = { onDisk: 10_000, inMemory: 60_000 };

function pack(result: RunResult, events: readonly RunEvent[], most: number): string | undefined {
  if (events.length > most) return undefined;
  return gzipSync(JSON.stringify({ ...result, eventsVersion: EVENTS_VERSION, events })).toString('base64');
}

/** The run with which the seat has won the challenge that the room is at. */
function winOf({ course, position, wins }: Room, seat: number): string | undefined {
  const item = course.agenda[position.item];
  return item?.kind === 'challenge' ? wins[item.id]?.[seat] : undefined;
}

/** The finished runs that a room keeps: its own for late arrivals and the hand-out, and each seat's latest. */
export class RoomRuns {
  /** Null where it was too long, so that no earlier run stands in for it. */
  private readonly latestOfSeat = new Map<string, string | null>();

  constructor(
    private readonly store: RoomStore,
    private readonly onChange: () => void,
  ) {}

  keepForRoom(code: string, key: string, run: WatchedRun): void {
    this.whenJudged(code, run, (room, result) => {
      if (room.runs[key]?.id !== run.id) return room;
      return {
        ...room,
        runs: { ...room.runs, [key]: { id: run.id, packed: pack(result, run.events, MOST_EVENTS.onDisk) } },
      };
    });
  }

  /** The server marks the run itself, so a page cannot claim to have won. */
  keepForSeat({ code, number, id }: Seat, run: WatchedRun): void {
    this.whenJudged(code, run, (room, result) => {
      const packed = pack(result, run.events, MOST_EVENTS.inMemory);
      this.latestOfSeat.set(id, packed ?? null);
      const won = CHALLENGE_IDS.find((challenge) => markOf(CHALLENGES[challenge], result) === 'won');
      if (!won) return room;
      const { [number]: _earlier, ...others } = room.wins[won] ?? {};
      const wins =
        packed && run.events.length <= MOST_EVENTS.onDisk ? { ...others, [number]: packed } : others;
      return {
        ...room,
        solved: { ...room.solved, [won]: [...new Set([...(room.solved[won] ?? []), number])] },
        wins: { ...room.wins, [won]: wins },
      };
    });
  }

  runOf(room: Room, seat: number): SeatState['run'] {
    if (winOf(room, seat)) return 'winning';
    const latest = this.latestOfSeat.get(room.seats[seat - 1] ?? '');
    return latest ? 'latest' : latest === null ? 'tooLong' : 'none';
  }

  spotlighted(room: Room, seat: number): Room {
    const packed = winOf(room, seat) ?? this.latestOfSeat.get(room.seats[seat - 1] ?? '');
    if (!packed) throw new RoomError('noRun');
    return { ...room, spotlight: seat, runs: { ...room.runs, [SPOTLIGHT]: { id: randomUUID(), packed } } };
  }

  forget({ seats }: Room): void {
    for (const id of seats) this.latestOfSeat.delete(id);
  }

  belongsTo(code: string, runId: string): boolean {
    return Object.values(this.store.latest.get(code)?.runs ?? {}).some(({ id }) => id === runId);
  }

  recording(runId: string): Recording | undefined {
    const kept = [...this.store.latest.values()].flatMap(({ runs }) => Object.values(runs));
    const packed = kept.find(({ id }) => id === runId)?.packed;
    if (!packed) return undefined;
    const recording = JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString());
    // An earlier release's result lacks what the judge has learnt since.
    return recording.eventsVersion === EVENTS_VERSION ? recording : recordingOf(viewOfRecording(recording));
  }

  private whenJudged(code: string, run: WatchedRun, change: (room: Room, result: RunResult) => Room): void {
    const keep = async (result: RunResult): Promise<void> => {
      const room = this.store.find(code);
      const changed = change(room, result);
      if (changed !== room) await this.store.put(code, changed);
      this.onChange();
    };
    // Those who watch are told of a failed run, the store reports a failed save, and an ended room keeps nothing.
    run.run.result.then(keep).catch(() => undefined);
  }
}
