// What the tab's slots show, for a reload: a run under way by its id on the server, a judged one as a recording.

import { createStore, del, delMany, get, keys, set } from 'idb-keyval';
import * as z from 'zod';
import { isOwnClient } from '@/lib/core/events/types';
import type { JudgedRun } from '@/lib/core/view/judged-run';
import type { RunView } from '@/lib/core/view/run-view';
import { recordingOf, viewOfRecording } from '@/lib/features/keep/recording';
import { stored } from './storage';

const bySlot = <Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value | undefined>> =>
  z.record(z.string(), value.optional());

const storedSlots = stored(
  'session',
  'acklab.runs',
  z.object({
    runIds: bySlot(z.string()),
    underWay: bySlot(z.boolean()).optional(),
    recordings: bySlot(z.string()).optional(),
  }),
);

/** A recording is too large for the tab's own storage. Its key begins with the time at which it was written. */
const recordings = createStore('acklab-shown', 'recordings');
/** A tab that is closed cannot clear up after itself. */
const KEPT_MS = 7 * 24 * 3_600_000;

/** As with all that is stored for convenience, the page works on without it. */
const ignore = (): undefined => undefined;

export interface Shown {
  runId?: string;
  underWay?: boolean;
  /** The key of its recording. */
  recording?: string;
}

export function shownSlots(): Record<string, Shown> {
  const { runIds = {}, underWay = {}, recordings: written = {} } = storedSlots.read() ?? {};
  const slots = Object.keys({ ...runIds, ...written });
  return Object.fromEntries(
    slots.map((slot) => [slot, { runId: runIds[slot], underWay: underWay[slot], recording: written[slot] }]),
  );
}

export function noteShown(slot: string, { runId, underWay, recording }: Shown): void {
  const before = storedSlots.read();
  const replaced = before?.recordings?.[slot];
  if (replaced) del(replaced, recordings).catch(ignore);
  storedSlots.write({
    runIds: { ...before?.runIds, [slot]: runId },
    underWay: { ...before?.underWay, [slot]: underWay },
    recordings: { ...before?.recordings, [slot]: recording },
  });
}

export function noteJudged(slot: string, view: RunView, runId?: string): void {
  // What a client of the user's did is stored only when they ask for it.
  const recording = isOwnClient(view.environment) ? undefined : `${Date.now()} ${Math.random()}`;
  noteShown(slot, { runId, recording });
  if (recording) set(recording, recordingOf(view), recordings).then(dropOldRecordings, ignore);
}

export function loadShown(recording: string): Promise<JudgedRun | undefined> {
  return get(recording, recordings)
    .then(viewOfRecording)
    .then((view) => ({ view, result: view.judge.result() }))
    .catch(ignore);
}

function dropOldRecordings(): void {
  const isOld = (key: string): boolean => Number.parseInt(key, 10) < Date.now() - KEPT_MS;
  keys<string>(recordings)
    .then((all) => delMany(all.filter(isOld), recordings))
    .catch(ignore);
}
