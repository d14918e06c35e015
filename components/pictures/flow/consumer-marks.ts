import { Bookmark, Forward, Users } from 'lucide-react';
import { partitionsText } from '@/components/pictures/group/collect';
import { lookOf } from '@/components/pictures/group/event-marks';
import { eventOfStep, memberOf } from '@/components/pictures/group/find-events';
import { cell, NEUTRAL, symbol } from '@/components/pictures/marks/chip';
import { OUTCOMES } from '@/components/ui/outcome';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { TRANSFER_EUR } from '@/lib/money';
import type { Scene } from './scene';

/** All members share the one lane, so with several of them each mark says whose it is. */
export function addConsumerMarks(scene: Scene, event: RunEvent): void {
  const { view, t, marks } = scene;
  if (!view.hasConsumer) return;
  const before = marks.length;
  addMarks(scene, event);
  const member = marks.length > before && view.group.members.spans.size > 1 && memberOf(view, event);
  if (!member || event.type === 'ledger-read') return;
  for (const mark of marks.slice(before))
    mark.title = [t('group.shortMember', { member }), mark.title].filter(Boolean).join(': ');
}

function addMarks(scene: Scene, event: RunEvent): void {
  const { view } = scene;
  switch (event.type) {
    case 'consumer-crashed':
      addAsInGroup(scene, event);
      addSkippedBooking(scene, event);
      break;
    case 'group-offset':
      // A service is halted as its commit arrives, so the offset may be seen to move only after the crash.
      if (!view.group.observed) addOffsetCommit(scene, event);
      break;
    case 'commit-sent':
      if (view.group.observed && event.messages.includes(scene.focus ?? 0))
        scene.add(event, 'consumer', symbol(Bookmark), {
          title: scene.t('group.mark.commitSent'),
          minor: true,
        });
      else addAsInGroup(scene, event);
      break;
    case 'booked':
      addBooking(scene, event);
      break;
    case 'fetched':
    case 'ledger-read':
      addObserved(scene, event);
      break;
    case 'batch':
    case 'marker':
      // A service's writes pass the proxy, so they are drawn as requests.
      if (view.group.observed) break;
      if (event.topic === 'output') addOutput(scene, event);
      else if (event.topic === 'deadLetter') addAsInGroup(scene, event);
      break;
    case 'member-assigned':
      if (!scene.told.has(event)) break;
      scene.add(event, 'consumer', symbol(Users), {
        title: scene.t('group.generation', { generation: event.generation }),
        detail: partitionsText(scene.t, event.partitions) || scene.t('group.noPartition'),
      });
      break;
    default:
      addAsInGroup(scene, event);
  }
}

/** The group's own comings and goings have their picture, and show here only as steps of the story. */
function addAsInGroup(scene: Scene, event: RunEvent): void {
  const look = lookOf(scene.view, scene.t, { event });
  const isOfMessage = look?.message !== undefined || event.type.startsWith('consumer-');
  if (!look || !(scene.told.has(event) || (isOfMessage && !look.routine))) return;
  if (!scene.told.has(event) && eventOfStep(scene.view, event) !== event) return;
  const { shape, title, detail, tone, minor } = look;
  const isFailure = event.type === 'booking-failed';
  const first =
    isFailure &&
    event.attempt > 1 &&
    scene.marks.findLast((mark) => mark.message === event.message && mark.events[0].type === event.type);
  if (first) first.detail = scene.t('flow.times', { count: event.attempt });
  if (first && event.next === 'retry') first.events.push(event);
  else
    scene.add(event, 'consumer', shape, {
      title,
      detail,
      tone,
      minor,
      message: isFailure ? event.message : undefined,
    });
}

function addObserved(scene: Scene, event: EventOf<'fetched' | 'ledger-read'>): void {
  const { view, t, focus } = scene;
  const told =
    focus !== null && (scene.told.has(event) || event.messages.includes(focus)) ? focus : undefined;
  const isIdle = event.type === 'ledger-read' && (focus !== null || event.messages.length === 0);
  const look = told === undefined && isIdle ? undefined : lookOf(view, t, { event, told });
  if (!look) return;
  const { shape, title, detail, tone, minor } = look;
  const strong = told !== undefined || scene.isStrong(event.messages, !minor);
  scene.add(event, 'consumer', shape, {
    title,
    detail,
    tone,
    minor,
    strong,
    message: told ?? look.message,
  });
}

/** When the offset is committed matters only to a message whose consumer crashed. */
function addOffsetCommit(scene: Scene, event: EventOf<'group-offset'>): void {
  const { view, focus, told } = scene;
  const history = focus === null ? [] : view.timeline.of(focus);
  const hasCrashed = history.includes(event) && history.some(({ type }) => type === 'consumer-crashed');
  const isToldOtherwise = [...told].some(({ type }) => type === 'commit-ended');
  if (!told.has(event) && (!hasCrashed || isToldOtherwise)) return;
  const detail = scene.t('flow.offset', { offset: String(event.offset) });
  scene.add(event, 'consumer', symbol(Bookmark), { title: scene.t('flow.commit'), detail });
}

/** What the consumer writes on, for the message in focus. */
function addOutput(scene: Scene, event: EventOf<'batch' | 'marker'>): void {
  const { view, focus, t } = scene;
  if (focus === null || !view.timeline.of(focus).includes(event)) return;
  const record = view.logs.recordsOf('output', focus).find((one) => one.event === event);
  const isExtra = record !== undefined && view.logs.isExtraCopy(record);
  const shape =
    event.type === 'marker'
      ? cell('marker', event.commit ? 'commit' : 'abort')
      : { ...cell(isExtra ? 'duplicated' : 'stored', `m${focus}`), Icon: Forward };
  const title = event.type === 'batch' ? t('flow.output') : undefined;
  scene.add(event, 'consumer', shape, { title, tone: isExtra ? 'duplicated' : undefined, minor: true });
}

function addSkippedBooking(scene: Scene, event: EventOf<'consumer-crashed'>): void {
  const { message } = event;
  if (!scene.view.judge.listsOf(message).ledger.includes('lost')) return;
  const shape = { ...cell('lost', `m${message}`), round: true };
  scene.add(event, 'consumer', shape, { message, title: scene.t('flow.booking.lost'), tone: 'lost' });
}

function addBooking(scene: Scene, event: EventOf<'booked'>): void {
  const { t, view } = scene;
  const { message } = event;
  const record = view.logs.of({ topic: 'input', partition: event.partition }).records[event.offset];
  const written = record && view.requests.writerOf(record)?.trace.forwarded;
  const from = scene.marks.find(({ events }) => events[0] === written);
  const tone = bookingOutcome(scene, event);
  const text = `m${message} +${event.ignored ? 0 : TRANSFER_EUR}`;
  const shape = { paint: tone ? OUTCOMES[tone].svg : NEUTRAL, text, round: true };
  scene.add(event, 'consumer', shape, {
    strong: scene.isStrong([message], tone !== undefined),
    message,
    title: tone && t(`flow.booking.${tone}`),
    tone,
    arrow: from && { from, kind: 'read' },
  });
}

function bookingOutcome(
  { view }: Scene,
  event: EventOf<'booked'>,
): 'deduplicated' | 'duplicated' | 'phantom' | undefined {
  if (event.ignored) return 'deduplicated';
  if (view.consumer.isExtraBooking(event)) return 'duplicated';
  return view.judge.listsOf(event.message).ledger.includes('phantom') ? 'phantom' : undefined;
}
