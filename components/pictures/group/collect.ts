import type { ChipContent } from '@/components/pictures/marks/chip';
import type { NumberedStep } from '@/components/pictures/marks/step-badges';
import { textWidth } from '@/components/pictures/marks/text-width';
import { waitText } from '@/components/pictures/marks/wait-text';
import { firstIndex } from '@/lib/collections';
import type { RunEvent } from '@/lib/core/events/types';
import type { Incident } from '@/lib/core/view/group/history';
import type { Span } from '@/lib/core/view/group/members';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { type EventLook, lookOf } from './event-marks';
import { eventOfStep, memberOf } from './find-events';

/** The lane of generations and folded waits. */
export const GROUP_LANE = 0;
const MOST_NAMED_PARTITIONS = 4;

/** Something that has a place of its own on a lane. Routine work is drawn between these. */
export interface Mark extends Partial<Omit<EventLook, 'shape'>> {
  /** That of its event. */
  index: number;
  member: number;
  kind: 'event' | 'span' | 'generation' | 'wait';
  shape?: ChipContent;
  /** What it reads if it has no shape. */
  text?: string;
  /** Its title and detail, which it keeps even where there is no room for them. */
  hint?: string;
  /** What begins with it. */
  span?: Span;
  /** What its span reads where nothing else stands, and the width that this would like. */
  word?: string;
  room?: number;
  steps?: number[];
  /** It belongs to the story of the message in focus. */
  isTold?: boolean;
}

export interface Subject {
  view: RunView;
  t: Translator;
  focus: number | null;
  steps: readonly NumberedStep[];
}

/** Of a run's events, both included. */
export interface Stretch {
  first: number;
  last: number;
}

/** "P0 P3", or "P0 +7" for many. */
export function partitionsText(t: Translator, partitions: number[]): string {
  const names = partitions.map((partition) => t('log.shortPartition.input', { partition }));
  return names.length > MOST_NAMED_PARTITIONS ? `${names[0]} +${names.length - 1}` : names.join(' ');
}

function within<Item>(items: Item[], indexOfItem: (item: Item) => number, { first, last }: Stretch): Item[] {
  return items.slice(
    firstIndex(items, (item) => indexOfItem(item) >= first),
    firstIndex(items, (item) => indexOfItem(item) > last),
  );
}

/** Of states that each hold until the next. */
function holding<State extends { index: number }>(states: State[], { first, last }: Stretch): State[] {
  const after = (at: number): number => firstIndex(states, ({ index }) => index > at);
  return states.slice(Math.max(0, after(first) - 1), after(last));
}

function indexesWithin(indexes: number[], stretch: Stretch): number[] {
  return within(indexes, (index) => index, stretch);
}

function concerns({ event, stake }: Incident, message: number): boolean {
  const atStake = stake?.wouldBeLost.includes(message) || stake?.wouldRepeat.includes(message);
  return atStake || ('message' in event && event.message === message);
}

/** The events that tell of the message in focus, by index, with the numbers of their steps. */
export function toldEvents({ view, focus, steps }: Subject): Map<number, number[]> {
  const told = new Map<number, number[]>();
  if (focus !== null) {
    for (const event of view.timeline.of(focus, 'booked', 'fetched', 'ledger-read'))
      told.set(view.timeline.indexOf(event), []);
    for (const incident of view.group.history.incidents)
      if (concerns(incident, focus)) told.set(incident.index, []);
  }
  for (const { number, event } of steps) {
    const shown = eventOfStep(view, event);
    const index = shown && memberOf(view, shown) ? view.timeline.indexOf(shown) : -1;
    if (index >= 0) told.set(index, [...(told.get(index) ?? []), number]);
  }
  return told;
}

/** The marks of a stretch, in order. With `namesBookings`, every booking has one. */
export function collect(
  subject: Subject,
  stretch: Stretch,
  told: Map<number, number[]>,
  namesBookings: boolean,
): Mark[] {
  const { view, t, focus } = subject;
  const { history, members } = view.group;
  const incidents = new Map(
    within(history.incidents, ({ index }) => index, stretch).map((one) => [one.index, one]),
  );
  const bookings = namesBookings
    ? [...members.spans.keys()].flatMap((member) =>
        indexesWithin(history.routineOf(member).bookings, stretch),
      )
    : [];
  const spans = spanMarks(subject, stretch);
  const events = [...new Set([...incidents.keys(), ...bookings, ...told.keys()])].flatMap((index): Mark[] => {
    const event = view.timeline.events[index];
    const member = event && memberOf(view, event);
    if (!event || !member || index < stretch.first || index > stretch.last) return [];
    const [steps, incident] = [told.get(index), incidents.get(index)];
    const isNamed = namesBookings && (event.type === 'booked' || event.type === 'fetched');
    // A story counts the failures itself, a step for each.
    const isSingle = isNamed || (Boolean(steps?.length) && event.type === 'booking-failed');
    const look = lookOf(view, t, { ...(!isSingle && incident), event, told: steps && (focus ?? undefined) });
    const hint = look && [look.title, look.detail].filter(Boolean).join(': ');
    const mark: Mark = { index, member, kind: 'event', ...look, hint, steps, isTold: steps !== undefined };
    if (event.type === 'member-assigned') return steps ? assignmentMarks(subject, spans, mark) : [];
    if (!look || (look.routine && !steps && !isNamed)) return [];
    if (steps?.length === 0 && look.routine) return [{ ...mark, title: undefined }];
    if (steps || !isNamed) return [mark];
    return [{ ...mark, title: incident && lookOf(view, t, incident)?.title }];
  });
  for (const mark of events) {
    const own = spans.findIndex(
      ({ index, member, text }) => index === mark.index && member === mark.member && !text,
    );
    const [{ span, word } = mark] = own < 0 ? [] : spans.splice(own, 1);
    Object.assign(mark, { span, word });
  }
  const all = [...waitMarks(subject, stretch), ...spans, ...generationMarks(subject, stretch), ...events];
  return all.sort((a, b) => a.index - b.index);
}

/** An assignment is shown by its span, which it has none of if it changed nothing. */
function assignmentMarks({ view, t }: Subject, spans: Mark[], mark: Mark): Mark[] {
  const own = spans.find(({ index, member }) => index === mark.index && member === mark.member);
  if (own) Object.assign(own, { steps: mark.steps, isTold: true });
  const event = view.timeline.events[mark.index];
  return own || event?.type !== 'member-assigned'
    ? []
    : [{ ...mark, text: partitionsText(t, event.partitions) }];
}

/** That an eager member gives up all its partitions to rebalance is what sets it apart from a cooperative one. */
function wordOf(t: Translator, { standing, partitions }: Span, before: Span | undefined): string | undefined {
  if (standing === 'frozen') return t('group.standing.frozen');
  if (standing !== 'joining')
    return standing === 'assigned' && partitions.length === 0 ? t('group.noPartition') : undefined;
  if (partitions.length > 0) return t('group.keeps', { partitions: partitionsText(t, partitions) });
  return t(before?.partitions.length ? 'group.noPartition' : 'group.standing.joining');
}

function spanMarks({ view, t }: Subject, stretch: Stretch): Mark[] {
  return [...view.group.members.spans].flatMap(([member, spans]) => {
    const shown = holding(spans, stretch);
    return shown.map((span, place): Mark => {
      const isNews =
        shown[place - 1]?.standing === 'joining' ||
        shown[place - 1]?.partitions.join() !== span.partitions.join();
      const text = isNews && span.standing !== 'joining' ? partitionsText(t, span.partitions) : undefined;
      const word = wordOf(t, span, shown[place - 1]);
      const room = word && span.standing === 'joining' && place > 0 ? textWidth(word, 11) + 12 : undefined;
      return { index: Math.max(span.index, stretch.first), member, kind: 'span', span, text, word, room };
    });
  });
}

/** The generation that holds at the stretch's beginning, and each that follows. */
function generationMarks({ view, t }: Subject, { first, last }: Stretch): Mark[] {
  const { generations } = view.group.members;
  const name = view.scenario.consumer?.['group.protocol'] === 'consumer' ? 'group.epoch' : 'group.generation';
  return holding(generations, { first, last }).map(({ index, generation }) => ({
    index: Math.max(index, first),
    member: GROUP_LANE,
    kind: 'generation',
    text: String(generation),
    hint: t(name, { generation }),
  }));
}

function waitMarks({ view, t }: Subject, { first, last }: Stretch): Mark[] {
  const { events } = view.timeline;
  const timeOf = (event: RunEvent | undefined): number => event?.t ?? view.now;
  const times = { first: timeOf(events[first]), last: timeOf(events[last]) - 1 };
  return within(view.pace.waits, ({ from }) => from, times).map(({ from, to }) => {
    const wait = waitText(t, to - from);
    const index = firstIndex(events, (event) => event.t >= to) - 0.5;
    return {
      index,
      member: GROUP_LANE,
      kind: 'wait',
      text: `» ${wait}`,
      hint: t('playback.folded', { wait }),
    };
  });
}
