import { firstIndex } from '@/lib/collections';
import { collect, type Mark, type Stretch, type Subject, toldEvents } from './collect';
import { countBetween, layOut, type Placed } from './layout';

/** More than these never fit, so they are not even tried. */
const MOST_NAMED_BOOKINGS = 60;
const MOST_INCIDENTS = 120;

interface Detail {
  namesBookings: boolean;
  facts: boolean;
  keepsTitle(mark: Mark): boolean;
}

const always = (): boolean => true;
const unlessMinor = ({ minor }: Mark): boolean => !minor;

const FULL: Detail = { namesBookings: false, facts: true, keepsTitle: always };
const BRIEF: Detail = { namesBookings: false, facts: false, keepsTitle: unlessMinor };
/** A mark's number leads to its title in the story, and each has its title as a hint. */
const TERSE: Detail = { ...BRIEF, keepsTitle: ({ tone, isTold }) => tone !== undefined && isTold === true };
/** From the fullest telling to the shortest that is better than leaving out a part of the run. */
const DETAILS: Detail[] = [
  { ...FULL, namesBookings: true },
  { ...FULL, namesBookings: true, facts: false },
  FULL,
  { ...FULL, facts: false },
  BRIEF,
];

export interface Composition extends Stretch {
  placed: Placed[];
  /** The whole of each mark's title, even where that is left out. */
  hints: Map<Mark, string>;
}

/** The whole run in as much detail as fits. Else the focus's story, or the newest, with as much around it as fits. */
export function compose(subject: Subject, width: number, titlesAbove: boolean): Composition {
  const { view } = subject;
  const { history, members } = view.group;
  const told = toldEvents(subject);
  const hints = new Map<Mark, string>();
  const marksOf = (stretch: Stretch, { namesBookings, facts, keepsTitle }: Detail): Mark[] =>
    collect(subject, stretch, told, namesBookings).map((whole) => {
      const isEvent = whole.kind === 'event';
      const mark = {
        ...whole,
        title: keepsTitle(whole) ? whole.title : undefined,
        detail: facts || !isEvent ? whole.detail : undefined,
      };
      hints.set(mark, [whole.title, whole.detail].filter(Boolean).join(': '));
      return mark;
    });
  const fits = (stretch: Stretch, detail: Detail): boolean => {
    const { first, last } = stretch;
    const tooMany = detail.namesBookings && bookingsIn(first, last) > MOST_NAMED_BOOKINGS;
    return !tooMany && layOut(view, marksOf(stretch, detail), stretch, titlesAbove).width <= width;
  };
  const bookingsIn = (first: number, last: number): number =>
    [...members.spans.keys()].reduce(
      (sum, member) => sum + countBetween(history.routineOf(member).bookings, first, last),
      0,
    );
  const whole = { first: 0, last: view.timeline.events.length - 1 };
  const indexes = history.incidents.map(({ index }) => index);
  const story =
    told.size > 0 ? { first: Math.min(...told.keys()), last: Math.max(...told.keys()) } : undefined;
  const fullest =
    indexes.length > MOST_INCIDENTS
      ? undefined
      : [...DETAILS, ...(view.isGrowing ? [] : [TERSE])].find((one) => fits(whole, one));
  const isShort = story && countBetween(indexes, story.first, story.last) <= MOST_INCIDENTS;
  const detail = fullest ?? (!story || (isShort && fits(story, BRIEF)) ? BRIEF : TERSE);
  const stretch = fullest
    ? whole
    : widest(indexes, story?.last ?? whole.last, story?.first, whole, (one) => fits(one, detail));
  return {
    ...stretch,
    hints,
    placed: layOut(view, marksOf(stretch, detail), stretch, titlesAbove, width).placed,
  };
}

/** The longest stretch that ends at `last` and fits. If that holds the story's beginning, half of what is left comes after. */
function widest(
  incidents: number[],
  last: number,
  storyFirst: number | undefined,
  whole: Stretch,
  fits: (stretch: Stretch) => boolean,
): Stretch {
  const at = firstIndex(incidents, (index) => index > last);
  const firsts = [
    ...(at > MOST_INCIDENTS ? [] : [0]),
    ...incidents.slice(Math.max(0, at - MOST_INCIDENTS), at),
  ];
  const earliest = (end: number): number =>
    firsts[firstIndex(firsts, (first) => fits({ first, last: end }))] ?? last;
  if (storyFirst === undefined || earliest(last) > storyFirst) return { first: earliest(last), last };
  const lasts = [last, ...incidents.slice(at, at + MOST_INCIDENTS).map((index) => index - 1), whole.last];
  const from = firsts.findLast((first) => first <= storyFirst) ?? storyFirst;
  const fitting = firstIndex(lasts, (end) => !fits({ first: from, last: end }));
  const end = lasts[fitting === lasts.length ? fitting - 1 : Math.floor(fitting / 2)] ?? last;
  return { first: earliest(end), last: Math.max(last, end) };
}
