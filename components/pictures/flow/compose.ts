import { eventOfStep, memberOf } from '@/components/pictures/group/find-events';
import { nameOf } from '@/components/pictures/marks/picture';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { range } from '@/lib/range';
import { badge } from './badges';
import { collect } from './collect';
import { layOut, type Placed, pauseWeight } from './layout';
import { type Lane, type Mark, Scene } from './scene';

const NEIGHBOURS = 3;
const NEWEST_REQUESTS = 20;
const MOST_ATTEMPTS = 5;
const MOST_STRETCH = 14;
const FOLLOWING_STRETCH = 2;

export interface Composition {
  /** From top to bottom. A row has several brokers if there is no room for one each. */
  rows: Lane[][];
  /** Brokers that are in the picture only because they coordinate the transaction. */
  coordinators: number[];
  placed: Placed[];
  width: number;
}

export interface Frame {
  view: RunView;
  t: Translator;
  focus: number | null;
  steps: readonly NumberedStep[];
  width: number;
  mostRows: number;
}

type Subject = Omit<Frame, 'width' | 'mostRows'>;

/** The diagram shrinks this far before it gives up a title that is not minor. */
const SLIGHTLY_SMALLER = 0.85;

interface Detail {
  attempts: number;
  keepsTitle(mark: Mark): boolean;
  facts: boolean;
}

const always = (): boolean => true;
const unlessMinor = ({ minor }: Mark): boolean => !minor;

const UPRIGHT: Detail = { attempts: 3, keepsTitle: always, facts: true };

/** From the fullest telling to the shortest. */
const DETAILS: Detail[] = [
  { attempts: MOST_ATTEMPTS, keepsTitle: always, facts: true },
  { attempts: 2, keepsTitle: always, facts: true },
  { attempts: 2, keepsTitle: unlessMinor, facts: true },
];

/** For a story that fits only if it is drawn smaller. A mark's number leads to its title in the story. */
const TERSE: Detail[] = [
  { attempts: 2, keepsTitle: unlessMinor, facts: false },
  {
    attempts: 2,
    keepsTitle: ({ minor, tone, steps }) => !minor && (!steps || tone !== undefined),
    facts: false,
  },
];
const SHORTEST: Detail = { attempts: 2, keepsTitle: ({ minor, steps }) => !minor && !steps, facts: false };

/** The focus, or else the newest message, in as much detail as fits, and then as many neighbours as fit. */
export function compose(frame: Frame): Composition {
  const [centre = 0, ...neighbours] =
    frame.focus === null ? newest(frame.view) : around(frame.view, frame.focus);
  const least = frame.focus === null ? FOLLOWING_STRETCH : 0;
  const fits = (messages: number[], detail: Detail, scale = 1): boolean =>
    arrange(frame, marksOf(frame, messages, detail), least).width * scale <= frame.width;
  const detail =
    DETAILS.find((candidate) => fits([centre], candidate)) ??
    TERSE.find((candidate) => fits([centre], candidate, SLIGHTLY_SMALLER)) ??
    SHORTEST;
  const messages = [centre];
  for (const neighbour of neighbours) {
    if (!fits([...messages, neighbour], detail)) break;
    messages.push(neighbour);
  }
  const marks = marksOf(frame, messages, detail);
  const tight = arrange(frame, marks, least);
  if (frame.focus === null && !frame.view.settled) return tight;
  const weight = marks.reduce((sum, mark, index) => sum + pauseWeight(mark, marks[index - 1]), 0);
  const spare = Math.max(0, frame.width - tight.width);
  return arrange(frame, marks, least + Math.min(MOST_STRETCH, spare / (weight || 1)));
}

/** For a flow that runs downwards, and so has room for every detail of one message. */
export function composeUpright(frame: Subject): Mark[] {
  return marksOf(frame, frame.focus === null ? newest(frame.view).slice(0, 1) : [frame.focus], UPRIGHT);
}

/** One message of each of the latest requests, newest first; before them, those that ended without any request. */
function newest({ requests, timeline }: RunView): number[] {
  const firsts = requests.attempts.slice(-NEWEST_REQUESTS).map(({ batch }) => batch.messages[0] ?? 0);
  const lastSent = Math.max(0, ...firsts, timeline.newestMessage - NEWEST_REQUESTS);
  const unsent = range(lastSent + 1, timeline.newestMessage).filter(
    (message) =>
      requests.attemptsOf(message).length === 0 &&
      timeline
        .of(message)
        .some((event) => event.type === 'told' && event.outcome !== 'success' && event.first === message),
  );
  return [...new Set([...firsts, ...unsent].reverse())];
}

/** The focus, then one message of each send before and after it, nearest first. */
function around(view: RunView, focus: number): number[] {
  const sentWith = (message: number): number[] =>
    view.requests.attemptsOf(message)[0]?.trace.sent.messages ?? [message];
  const messages = [focus];
  let [before, after] = [focus, focus];
  for (let distance = 0; distance < NEIGHBOURS; distance++) {
    before = Math.min(...sentWith(before)) - 1;
    after = Math.max(...sentWith(after)) + 1;
    messages.push(before, after);
  }
  return messages.filter((message) => message > 0 && message <= view.timeline.newestMessage);
}

function marksOf({ view, t, focus, steps }: Subject, messages: number[], detail: Detail): Mark[] {
  const told = steps
    .flatMap(({ event }) => eventOfStep(view, event) ?? [])
    .filter((event) => memberOf(view, event) && view.timeline.indexOf(event) >= 0);
  const scene = new Scene(view, t, focus, new Set(told));
  const events = [...new Set([...view.timeline.around(messages, focus === null), ...told])];
  if (told.length > 0)
    events.sort((a, b) => a.t - b.t || view.timeline.indexOf(a) - view.timeline.indexOf(b));
  collect(scene, events, detail.attempts);
  badge(scene, events, steps);
  for (const mark of scene.marks) {
    if (!mark.strong || !detail.facts) mark.detail = undefined;
    mark.hint = mark.title;
    if (!detail.keepsTitle(mark)) mark.title = undefined;
    if (mark.strong) continue;
    const [event] = mark.events;
    mark.title = event.type === 'request' && event.api === 'produce' ? nameOf(event.messages) : undefined;
    if (event.type === 'told') mark.title = `m${mark.message}`;
    mark.wait = undefined;
  }
  return scene.marks;
}

function arrange({ view, mostRows }: Frame, marks: Mark[], stretch: number): Composition {
  const lanes = marks.flatMap(({ lane, sendsTo }) => [lane, sendsTo]);
  const used = [...new Set(lanes.filter((lane) => typeof lane === 'number'))].sort((a, b) => a - b);
  const brokers = used.length > 0 ? used : [view.replicas.of({ topic: 'input', partition: 0 }).leader ?? 1];
  const consumer: Lane[][] = view.hasConsumer ? [['consumer']] : [];
  const apart = 2 + brokers.length + consumer.length <= mostRows;
  const brokerRows = apart ? brokers.map((broker) => [broker]) : [brokers];
  const rows: Lane[][] = [['producer'], ['network'], ...brokerRows, ...consumer];
  const coordinators = used.filter((broker) => {
    const sent = marks.filter(({ sendsTo }) => sendsTo === broker);
    return (
      sent.length > 0 &&
      !sent.some(({ events: [event] }) => event.type === 'request' && event.api === 'produce')
    );
  });
  const rowOf = (lane: Lane): number => rows.findIndex((row) => row.includes(lane));
  return { rows, coordinators, ...layOut(marks, rowOf, stretch) };
}
