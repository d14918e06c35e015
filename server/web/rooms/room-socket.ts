import type { Request } from '@/lib/contract/requests';
import type { RoomList } from '@/lib/contract/rooms';
import type { ClusterKind } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { type Course, lessonOf } from '@/lib/features/lessons/agenda';
import { questionsAt } from '@/lib/features/lessons/position';
import { controlled, withRun, withVote } from '@/lib/features/rooms/changes';
import { codeAsTyped } from '@/lib/features/rooms/code';
import { newRoom, type Room } from '@/lib/features/rooms/room';
import { RoomError } from '@/lib/features/rooms/room-error';
import { momentOf, roomTotals, roomView } from '@/lib/features/rooms/views';
import { LIMITS } from '@/lib/limits';
import { Refusal } from '../api-error';
import { answer, type Browser } from '../caller';
import type { WatchedRun } from '../watched-run';
import { Audience } from './audience';
import { RoomRuns } from './room-runs';
import type { RoomStore } from './room-store';
import { newCode, newKey, newSeat, seatOf, tokenFor } from './seats';

/** For each connection, not each address: a whole room may share one. */
const MOST_WRONG_CODES = 10;

/** What rooms need of the socket that carries them. */
export interface RoomHost {
  addresses(): string[];
  startRun(scenario: Scenario, cluster: ClusterKind): WatchedRun;
  /** Tells a browser anew what it may do. */
  welcome(browser: Browser): void;
}

function stillAt(room: Room, meant: string | undefined): Room {
  if (meant !== undefined && meant !== momentOf(room.course, roomView(room))) throw new RoomError('movedOn');
  return room;
}

/** The messages by which people join and vote, and a presenter leads a room. */
export class RoomSocket {
  readonly runs: RoomRuns;
  private readonly audience: Audience;

  constructor(
    private readonly store: RoomStore,
    private readonly host: RoomHost,
  ) {
    this.runs = new RoomRuns(store, () => this.audience.update());
    this.audience = new Audience(store, (room, seat) => this.runs.runOf(room, seat), host.welcome);
  }

  serve(browser: Browser): void {
    browser.data.seat = seatOf(browser.handshake.auth.seat, this.store.saved);
    if (browser.handshake.auth.seat) this.audience.seat(browser);
    browser.on('disconnect', () => this.audience.drop(browser));
    this.serveSeat(browser);
    this.servePresenter(browser);
  }

  private serveSeat(browser: Browser): void {
    let wrongCodes = 0;
    const spareKey = String(browser.handshake.auth.seat).split('.')[1] ?? newKey();
    const admit = (): void => {
      if (wrongCodes >= MOST_WRONG_CODES) throw new RoomError('guessing');
    };
    const join = async (typed: Request<'room:join'>): Promise<{ token: string }> => {
      const code = codeAsTyped(typed.code);
      if (!this.store.latest.has(code)) wrongCodes++;
      const room = this.store.find(code);
      const token = tokenFor(code, typed.key ?? spareKey);
      const known = seatOf(token, this.store.latest);
      if (!known && !room.admitting) throw new RoomError('closed');
      if (!known && room.seats.length >= LIMITS.seats) throw new RoomError('full');
      const seat = known ?? newSeat(room, token);
      // Another tab may have taken the seat a moment ago, and it is confirmed only once it is on disk.
      if (!seatOf(token, this.store.saved))
        await this.store.put(code, known ? room : { ...room, seats: [...room.seats, seat.id] });
      browser.data.seat = seat;
      this.host.welcome(browser);
      this.audience.seat(browser);
      return { token };
    };
    const vote = ({ key, option }: Request<'room:vote'>): Promise<void> => {
      const { seat } = browser.data;
      if (!seat) throw new Refusal('forbidden', 'A vote needs a seat in a room.');
      return this.change(browser, seat.code, (room) => withVote(room, seat.number, key, option));
    };
    answer(browser, admit, { 'room:join': join });
    answer(browser, () => undefined, { 'room:vote': vote });
  }

  private servePresenter(browser: Browser): void {
    const admit = (): void => {
      if (!browser.data.presenter)
        throw new Refusal('forbidden', "Only the presenter's link controls a room.");
    };
    answer(browser, admit, {
      'room:list': () => this.list(),
      'room:open': ({ course }) => this.open(course),
      'room:present': ({ code }) => this.audience.present(browser, code),
      'room:control': ({ code, at, control }) =>
        this.change(browser, code, (room) => controlled(stillAt(room, at), control, Date.now())),
      'room:run': ({ code, at, cluster }) =>
        this.change(browser, code, (room) => this.running(stillAt(room, at), cluster)),
      'room:totals': ({ code }) => roomTotals(this.store.find(code)),
      'room:spotlight': ({ code, seat }) =>
        this.change(browser, code, (room) => this.runs.spotlighted(room, seat)),
      'room:end': ({ code }) => this.change(browser, code, (room) => void this.runs.forget(room)),
    });
  }

  private async change(
    browser: Browser,
    code: string,
    change: (room: Room) => Room | undefined,
  ): Promise<void> {
    await this.store.put(code, change(this.store.find(code)));
    this.audience.update(browser);
  }

  private list(): RoomList {
    const rooms = [...this.store.saved.values()].map(({ code, openedAt, seats }) => ({
      code,
      openedAt,
      seats: seats.length,
    }));
    return { rooms, addresses: this.host.addresses(), unavailable: this.store.unavailable };
  }

  private async open(course: Course): Promise<{ code: string }> {
    const { unavailable, latest } = this.store;
    if (unavailable) throw new Refusal('bad-request', unavailable);
    if (latest.size >= LIMITS.rooms) throw new RoomError('tooManyRooms');
    const code = newCode(latest);
    await this.store.put(code, newRoom(code, course, Date.now()));
    return { code };
  }

  private running(room: Room, cluster: ClusterKind): Room {
    const { course, position } = room;
    const step = lessonOf(course, course.agenda[position.item])?.steps[position.step];
    const [question] = questionsAt(course, position);
    if (!step || !question) throw new RoomError('noStep');
    const run = this.host.startRun(step.scenario, cluster);
    this.runs.keepForRoom(room.code, question.key, run);
    return withRun(room, question.key, run.id, Date.now());
  }
}
