import type { RoomUpdate } from '@/lib/contract/rooms';
import type { Course } from '@/lib/features/lessons/agenda';
import type { Room } from '@/lib/features/rooms/room';
import { presenterView, type RoomView, roomView, type SeatState, seatView } from '@/lib/features/rooms/views';
import type { Browser } from '../caller';
import type { RoomStore } from './room-store';

const UPDATE_INTERVAL_MS = 50;

/** One browser's view of one room, which is sent only when it has changed. */
class Feed {
  private course: Course | undefined;
  private sent = '';

  constructor(readonly code: string) {}

  next<View>(view: View, course: Course): RoomUpdate<View> | undefined {
    const json = JSON.stringify(view);
    if (json === this.sent && course === this.course) return undefined;
    const update = course === this.course ? { view } : { view, course };
    this.sent = json;
    this.course = course;
    return update;
  }
}

/** Notes may give an answer away, and are the trainer's own. */
function withoutNotes({ agenda, lessons }: Course): Course {
  const bare = Object.entries(lessons).map(([id, lesson]) => [
    id,
    { ...lesson, steps: lesson.steps.map(({ notes: _notes, ...step }) => step) },
  ]);
  return { agenda, lessons: Object.fromEntries(bare) };
}

/** Keeps the browsers of seats and presenters up to date with what is saved of their rooms. */
export class Audience {
  private readonly seated = new Map<Browser, Feed>();
  private readonly presenting = new Map<Browser, Feed>();
  private readonly sharedViews = new WeakMap<Room, RoomView>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: RoomStore,
    private readonly runOf: (room: Room, seat: number) => SeatState['run'],
    private readonly onUnseated: (browser: Browser) => void,
  ) {}

  seat(browser: Browser): void {
    if (!browser.connected) return;
    this.seated.set(browser, new Feed(browser.data.seat?.code ?? ''));
    this.update(browser);
  }

  present(browser: Browser, code: string): void {
    this.presenting.set(browser, new Feed(code));
    this.update(browser);
  }

  drop(browser: Browser): void {
    this.presenting.delete(browser);
    if (this.seated.delete(browser)) this.update();
  }

  /** The browser that caused a change learns of it at once, the others together a moment later. */
  update(first?: Browser): void {
    if (first) {
      this.updateSeat(first);
      this.updateStage(first);
    }
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      for (const browser of this.seated.keys()) this.updateSeat(browser);
      for (const browser of this.presenting.keys()) this.updateStage(browser);
    }, UPDATE_INTERVAL_MS).unref();
  }

  private shared(room: Room): RoomView {
    const view = this.sharedViews.get(room) ?? roomView(room);
    this.sharedViews.set(room, view);
    return view;
  }

  private updateSeat(browser: Browser): void {
    const feed = this.seated.get(browser);
    if (!feed) return;
    const room = this.store.saved.get(feed.code);
    const { seat } = browser.data;
    if (!room || !seat) {
      this.seated.delete(browser);
      browser.data.seat = undefined;
      browser.emit('room:seat', null);
      this.onUnseated(browser);
      return;
    }
    const update = feed.next(seatView(room, this.shared(room), seat.number), room.course);
    if (update)
      browser.emit('room:seat', { ...update, course: update.course && withoutNotes(update.course) });
  }

  private updateStage(browser: Browser): void {
    const feed = this.presenting.get(browser);
    if (!feed) return;
    const room = this.store.saved.get(feed.code);
    if (!room) {
      this.presenting.delete(browser);
      browser.emit('room:stage', null);
      return;
    }
    const online = new Set([...this.seated.keys()].map(({ data }) => data.seat?.id));
    const view = presenterView(room, this.shared(room), (seat) => ({
      online: online.has(room.seats[seat - 1]),
      run: this.runOf(room, seat),
    }));
    const update = feed.next(view, room.course);
    if (update) browser.emit('room:stage', update);
  }
}
