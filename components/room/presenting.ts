import { z } from 'zod';
import { connection } from '@/components/run/connection';
import type { RunError } from '@/components/run/run-follower';
import { recall, remember } from '@/components/shell/storage';
import { lazily, Store, useStore } from '@/components/shell/store';
import type { RoomList } from '@/lib/contract/rooms';
import type { Reply } from '@/lib/contract/socket';
import type { ClusterKind } from '@/lib/events/types';
import type { Course } from '@/lib/lessons/agenda';
import type { Control } from '@/lib/rooms/changes';
import type { PresenterView } from '@/lib/rooms/views';
import { NO_ANSWER } from './seat';

const KEY = 'acklab.presenting';
export const NOTES_WINDOW = 'acklab-notes';

const choicesSchema = z.object({ code: z.string(), projector: z.boolean(), address: z.string() }).partial();

type Choices = z.output<typeof choicesSchema>;

interface Presenting extends Choices {
  /** Null for a browser without the presenter's secret. */
  list?: RoomList | null;
  view?: PresenterView;
  course?: Course;
  /** Why the latest request was not taken. */
  refusal?: RunError;
}

const presenting = lazily(() => {
  const kept = recall('session', KEY, choicesSchema);
  // A new window starts with a copy of its opener's session, and the notes must not open as a projector.
  const store = new Store<Presenting>({
    ...kept,
    projector: kept?.projector && window.name !== NOTES_WINDOW,
  });
  const { socket } = connection();
  socket.on('room:stage', (update) => {
    if (!update) showRoom(undefined);
    else if (update.view.code === store.get().code) {
      store.update({ view: update.view, course: update.course ?? store.get().course });
    }
  });
  socket.on('connect', refresh);
  if (socket.connected) queueMicrotask(refresh);
  return store;
});

export function usePresenting(): Presenting {
  return useStore(presenting());
}

export function choose(choices: Choices): void {
  presenting().update(choices);
  const { code, projector, address } = presenting().get();
  remember('session', KEY, { version: 1, code, projector, address });
}

async function refresh(): Promise<void> {
  const { socket } = connection();
  const reply = await socket.emitWithAck('room:list', {}).catch(() => undefined);
  if (!reply) return;
  presenting().update({ list: reply.ok ? reply.value : null });
  const { code } = presenting().get();
  if (reply.ok && code) socket.emit('room:present', { code }, () => undefined);
}

export function showRoom(code: string | undefined): void {
  presenting().update({ view: undefined, course: undefined, refusal: undefined });
  choose({ code, projector: false });
  void refresh();
}

/** Nothing is sent while the socket is down: a queue of clicker presses would all land at once. */
async function ask<Value>(send: (code: string) => Promise<Reply<Value>>): Promise<Value | undefined> {
  const { code = '' } = presenting().get();
  const reply = connection().socket.connected ? await send(code).catch(() => NO_ANSWER) : NO_ANSWER;
  presenting().update({ refusal: reply.ok ? undefined : reply.error });
  return reply.ok ? reply.value : undefined;
}

export async function openRoom(course: Course): Promise<void> {
  const opened = await ask(() => connection().socket.emitWithAck('room:open', { course }));
  if (opened) showRoom(opened.code);
}

export function control(request: Control): void {
  void ask((code) => connection().socket.emitWithAck('room:control', { code, control: request }));
}

export function runStep(cluster: ClusterKind): void {
  void ask((code) => connection().socket.emitWithAck('room:run', { code, cluster }));
}

export function spotlight(seat: number): void {
  void ask((code) => connection().socket.emitWithAck('room:spotlight', { code, seat }));
}

export function endRoom(): void {
  void ask((code) => connection().socket.emitWithAck('room:end', { code }));
}
