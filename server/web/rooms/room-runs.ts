import { randomUUID } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { EVENTS_VERSION } from '@/lib/core/events/migrations';
import type { RunEvent } from '@/lib/core/events/types';
import type { Recording, RunResult } from '@/lib/core/judge/types';
import { recordingOf, viewOfRecording } from '@/lib/features/keep/recording';
import { CHALLENGE_IDS, CHALLENGES, markOf } from '@/lib/features/lessons/challenges';
import { type Room, SPOTLIGHT } from '@/lib/features/rooms/room';
import { Refusal } from '../api-error';
import type { Seat } from '../caller';
import type { WatchedRun } from '../watched-run';
import type { RoomStore } from './room-store';

/** A longer run is not kept. */
const MOST_EVENTS = 10_000;

function pack(result: RunResult, events: readonly RunEvent[]): string | undefined {
  if (events.length > MOST_EVENTS) return undefined;
  return gzipSync(JSON.stringify({ ...result, eventsVersion: EVENTS_VERSION, events })).toString('base64');
}

/** The finished runs that a room keeps: its own for late arrivals and the hand-out, and each seat's latest. */
export class RoomRuns {
  private readonly latestOfSeat = new Map<string, string>();

  constructor(
    private readonly store: RoomStore,
    private readonly onChange: () => void,
  ) {}

  keepForRoom(code: string, key: string, run: WatchedRun): void {
    this.whenJudged(code, run, (room, result) => {
      if (room.runs[key]?.id !== run.id) return room;
      return { ...room, runs: { ...room.runs, [key]: { id: run.id, packed: pack(result, run.events) } } };
    });
  }

  /** The server marks the run itself, so a page cannot claim to have won. */
  keepForSeat({ code, number, id }: Seat, run: WatchedRun): void {
    this.whenJudged(code, run, (room, result) => {
      const packed = pack(result, run.events);
      if (packed) this.latestOfSeat.set(id, packed);
      const won = CHALLENGE_IDS.find(
        (challenge) =>
          !room.solved[challenge]?.includes(number) && markOf(CHALLENGES[challenge], result) === 'won',
      );
      return won
        ? { ...room, solved: { ...room.solved, [won]: [...(room.solved[won] ?? []), number] } }
        : room;
    });
  }

  hasRun(room: Room, seat: number): boolean {
    return this.latestOfSeat.has(room.seats[seat - 1] ?? '');
  }

  spotlighted(room: Room, seat: number): Room {
    const packed = this.latestOfSeat.get(room.seats[seat - 1] ?? '');
    if (!packed) throw new Refusal('not-found', 'This seat has no finished run.');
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
