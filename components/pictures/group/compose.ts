import { firstIndex } from '@/lib/collections';
import { collect, type Mark, type Stretch, type Subject, toldEvents } from './collect';
import { countBetween, layOut, type Placed } from './layout';
import type { TitleRows } from './sizes';

/** More than these never fit, so they are not even tried. */
const MOST_NAMED_BOOKINGS = 60;
const MOST_INCIDENTS = 120;
/** The rest of the width is kept for pauses and routine work. */
const SHARE_OF_MARKS = 0.9;

/** What is drawn at all costs. Other titles come back where there is room, and each mark has its own as a hint. */
interface Telling {
  keepsTitle(mark: Mark): boolean;
  /** Of a story's steps, those that are a member's daily work. */
  keepsRoutine: boolean;
}

const FULL: Telling = { keepsTitle: ({ minor }) => !minor, keepsRoutine: true };
const SHORTEST: Telling = { keepsTitle: () => false, keepsRoutine: false };
const TELLINGS: Telling[] = [
  FULL,
  { keepsTitle: ({ tone, isTold }) => tone !== undefined && isTold === true, keepsRoutine: true },
  SHORTEST,
];

export interface Composition extends Stretch {
  placed: Placed[];
  /** There was no room for what came before it. */
  isCut: boolean;
}

function stripped(mark: Mark, { keepsTitle }: Telling): Mark {
  return { ...mark, title: keepsTitle(mark) ? mark.title : undefined, detail: undefined, room: undefined };
}

/** The whole run in as much detail as fits. Else the focus's story, or the newest, with as much around it as fits. */
export function compose(subject: Subject, width: number, titleRows: TitleRows): Composition {
  const { view } = subject;
  const { history, members } = view.group;
  const told = toldEvents(subject);
  const incidents = history.incidents.map(({ index }) => index);
  const marksOf = (stretch: Stretch, { keepsRoutine }: Telling, namesBookings = false): Mark[] =>
    collect(subject, stretch, told, namesBookings).filter(
      ({ routine, span, index }) =>
        keepsRoutine || !routine || span || view.timeline.events[index]?.type === 'booked',
    );
  const hasRoom = (marks: Mark[], stretch: Stretch): boolean =>
    layOut(view, marks, stretch, titleRows).width <= SHARE_OF_MARKS * width;
  const fits = (stretch: Stretch, telling: Telling, namesBookings = false): boolean =>
    countBetween(incidents, stretch.first, stretch.last) <= MOST_INCIDENTS &&
    hasRoom(
      marksOf(stretch, telling, namesBookings).map((mark) => stripped(mark, telling)),
      stretch,
    );

  const story =
    told.size > 0 ? { first: Math.min(...told.keys()), last: Math.max(...told.keys()) } : undefined;
  const whole = { first: Math.min(history.formedAt, ...told.keys()), last: view.timeline.events.length - 1 };
  const bookings = [...members.spans.keys()].map((member) => history.routineOf(member).bookings.length);
  const namesBookings = bookings.reduce((a, b) => a + b, 0) <= MOST_NAMED_BOOKINGS && fits(whole, FULL, true);
  // A stream gives up its past before its titles.
  const ofWhole = TELLINGS.slice(0, view.isGrowing && !story ? 1 : -1).find((one) => fits(whole, one));
  const telling = ofWhole ?? (story ? (TELLINGS.find((one) => fits(story, one)) ?? SHORTEST) : FULL);
  const stretch = ofWhole ? whole : widest(incidents, whole, story, (one) => fits(one, telling));
  const marks = withLabels(marksOf(stretch, telling, namesBookings), telling, (some) =>
    hasRoom(some, stretch),
  );
  return {
    ...stretch,
    isCut: stretch.first > whole.first,
    placed: layOut(view, marks, stretch, titleRows, width).placed,
  };
}

/** Gives back what was stripped, wherever there is room: outcomes first, then the story, and last what is minor. */
function withLabels(full: Mark[], telling: Telling, hasRoom: (marks: Mark[]) => boolean): Mark[] {
  const rank = ({ tone, minor, isTold }: Mark): number => (tone ? 0 : minor ? 4 : 2) + (isTold ? 0 : 1);
  const byRank = [...full.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  let marks = full.map((mark) => stripped(mark, telling));
  for (const part of ['title', 'room', 'detail'] as const) {
    for (const [place, mark] of byRank) {
      const present = marks[place];
      if (!present || present[part] === mark[part] || (part === 'detail' && !present.title)) continue;
      const richer = marks.with(place, { ...present, [part]: mark[part] });
      if (hasRoom(richer)) marks = richer;
    }
  }
  return marks;
}

/** The longest stretch that fits, up to the story's end or the run's. If all the story is in it, it goes on beyond. */
function widest(
  incidents: number[],
  whole: Stretch,
  story: Stretch | undefined,
  fits: (stretch: Stretch) => boolean,
): Stretch {
  const { last } = story ?? whole;
  const at = firstIndex(incidents, (index) => index > last);
  const before = incidents.slice(Math.max(0, at - MOST_INCIDENTS), at).filter((index) => index > whole.first);
  const firsts = [whole.first, ...before];
  const earliest = (end: number): number =>
    firsts[firstIndex(firsts, (first) => fits({ first, last: end }))] ?? last;
  if (!story || earliest(last) > story.first) return { first: earliest(last), last };
  const lasts = [last, ...incidents.slice(at, at + MOST_INCIDENTS).map((index) => index - 1), whole.last];
  const from = firsts.findLast((first) => first <= story.first) ?? story.first;
  const fitting = firstIndex(lasts, (end) => !fits({ first: from, last: end }));
  // Half of the room that is left goes to what came before.
  const end = lasts[fitting === lasts.length ? fitting - 1 : Math.floor(fitting / 2)] ?? last;
  return { first: earliest(end), last: end };
}
