import { firstIndex } from '@/lib/collections';
import { collect, type Mark, type Stretch, type Subject, toldEvents } from './collect';
import { countBetween, layOut, type Placed } from './layout';
import type { TitleRows } from './sizes';

/** More than these never fit, so they are not even tried. */
const MOST_NAMED_BOOKINGS = 60;
const MOST_INCIDENTS = 120;
/** The rest of the width is kept for pauses and routine work. */
const SHARE_OF_MARKS = 0.9;

/** Which marks keep their title at all costs. The others get theirs where there is room, and always have it as a hint. */
type Keeps = (mark: Mark) => boolean;

const unlessMinor: Keeps = ({ minor }) => !minor;
const onlyOutcomes: Keeps = ({ tone, isTold }) => tone !== undefined && isTold === true;

export interface Composition extends Stretch {
  placed: Placed[];
}

function stripped(mark: Mark, keeps: Keeps): Mark {
  return { ...mark, title: keeps(mark) ? mark.title : undefined, detail: undefined };
}

/** The whole run in as much detail as fits. Else the focus's story, or the newest, with as much around it as fits. */
export function compose(subject: Subject, width: number, titleRows: TitleRows): Composition {
  const { view } = subject;
  const { history, members } = view.group;
  const told = toldEvents(subject);
  const incidents = history.incidents.map(({ index }) => index);
  const isShort = ({ first, last }: Stretch): boolean =>
    countBetween(incidents, first, last) <= MOST_INCIDENTS;
  const hasRoom = (marks: Mark[], stretch: Stretch): boolean =>
    layOut(view, marks, stretch, titleRows).width <= SHARE_OF_MARKS * width;
  const fits = (stretch: Stretch, keeps: Keeps, namesBookings = false): boolean =>
    isShort(stretch) &&
    hasRoom(
      collect(subject, stretch, told, namesBookings).map((mark) => stripped(mark, keeps)),
      stretch,
    );

  const story =
    told.size > 0 ? { first: Math.min(...told.keys()), last: Math.max(...told.keys()) } : undefined;
  const whole = { first: Math.min(history.formedAt, ...told.keys()), last: view.timeline.events.length - 1 };
  const bookings = [...members.spans.keys()].reduce(
    (sum, member) => sum + history.routineOf(member).bookings.length,
    0,
  );
  const namesBookings = bookings <= MOST_NAMED_BOOKINGS && fits(whole, unlessMinor, true);
  // A stream gives up its past before its titles.
  const mayBeTerse = !view.isGrowing || story !== undefined;
  const isTerse =
    mayBeTerse &&
    !fits(whole, unlessMinor) &&
    (fits(whole, onlyOutcomes) || (story && !fits(story, unlessMinor)));
  const keeps = isTerse ? onlyOutcomes : unlessMinor;
  const stretch = fits(whole, keeps) ? whole : widest(incidents, whole, story, (one) => fits(one, keeps));
  const marks = withLabels(collect(subject, stretch, told, namesBookings), keeps, (some) =>
    hasRoom(some, stretch),
  );
  return { ...stretch, placed: layOut(view, marks, stretch, titleRows, width).placed };
}

/** Gives back titles, and then details, wherever there is room: first those of the story, and last the minor ones. */
function withLabels(full: Mark[], keeps: Keeps, hasRoom: (marks: Mark[]) => boolean): Mark[] {
  const rank = ({ minor, isTold }: Mark): number => 2 * Number(!!minor) + Number(!isTold);
  const byRank = [...full.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  let marks = full.map((mark) => stripped(mark, keeps));
  for (const part of ['title', 'detail'] as const) {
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
