import * as z from 'zod';
import { NO_ANSWER, type RequestError, socket } from '@/components/state/socket';
import { createStored, stored } from '@/components/state/storage';
import type { RoomList } from '@/lib/contract/rooms';
import type { Reply } from '@/lib/contract/socket';
import type { ClusterKind } from '@/lib/core/events/types';
import type { Course } from '@/lib/features/lessons/agenda';
import type { Control } from '@/lib/features/rooms/changes';
import { momentOf, type PresenterView, type RoomTotals } from '@/lib/features/rooms/views';

export const NOTES_WINDOW = 'acklab-notes';

const choicesSchema = z.object({ code: z.string(), projector: z.boolean(), address: z.string() }).partial();

type Choices = z.output<typeof choicesSchema>;

export interface Presented {
  view: PresenterView;
  course: Course;
}

interface Presenting extends Choices, Partial<Presented> {
  /** Null for a browser without the presenter's secret. */
  list?: RoomList | null;
  opening?: boolean;
  /** Why the latest request was not taken. */
  refusal?: RequestError;
}

export const usePresenting = createStored<Presenting>(
  stored('session', 'acklab.presenting', choicesSchema),
  {},
);

export const choose: (choices: Choices) => void = usePresenting.setState;

// A new window starts with a copy of its opener's session, and the notes must not open as a projector.
if (globalThis.window?.name === NOTES_WINDOW) choose({ projector: false });

socket.on('room:stage', (update) => {
  const { code, course } = usePresenting.getState();
  if (!update) showRoom(undefined);
  else if (update.view.code === code)
    usePresenting.setState({ view: update.view, course: update.course ?? course });
});
socket.on('connect', refresh);
if (socket.connected) void refresh();

async function refresh(): Promise<void> {
  const reply = await socket.emitWithAck('room:list', {}).catch(() => undefined);
  if (!reply) return;
  usePresenting.setState({ list: reply.ok ? reply.value : null });
  const { code } = usePresenting.getState();
  if (reply.ok && code) socket.emit('room:present', { code }, () => undefined);
}

export function showRoom(code: string | undefined): void {
  usePresenting.setState({ code, projector: false, view: undefined, course: undefined, refusal: undefined });
  void refresh();
}

/** Nothing is sent while the socket is down: a queue of clicker presses would all land at once. */
async function ask<Value>(send: (code: string) => Promise<Reply<Value>>): Promise<Value | undefined> {
  const { code = '' } = usePresenting.getState();
  const reply = socket.connected ? await send(code).catch(() => NO_ANSWER) : NO_ANSWER;
  // What a second press was meant for has happened already.
  usePresenting.setState({ refusal: reply.ok || reply.error.reason === 'movedOn' ? undefined : reply.error });
  return reply.ok ? reply.value : undefined;
}

export async function openRoom(course: Course): Promise<void> {
  if (usePresenting.getState().opening) return;
  usePresenting.setState({ opening: true });
  const opened = await ask(() => socket.emitWithAck('room:open', { course }));
  usePresenting.setState({ opening: false });
  if (opened) showRoom(opened.code);
}

export function control(request: Control): void {
  void ask((code) => socket.emitWithAck('room:control', { code, control: request }));
}

/** A command that means the slide that is shown, and no other. */
export function steer({ course, view }: Presented, request: Control): void {
  void ask((code) =>
    socket.emitWithAck('room:control', { code, at: momentOf(course, view), control: request }),
  );
}

export function runStep({ course, view }: Presented, cluster: ClusterKind): void {
  void ask((code) => socket.emitWithAck('room:run', { code, at: momentOf(course, view), cluster }));
}

export function askTotals(): Promise<RoomTotals | undefined> {
  return ask((code) => socket.emitWithAck('room:totals', { code }));
}

export function spotlight(seat: number): void {
  void ask((code) => socket.emitWithAck('room:spotlight', { code, seat }));
}

export function endRoom(): void {
  void ask((code) => socket.emitWithAck('room:end', { code }));
}
