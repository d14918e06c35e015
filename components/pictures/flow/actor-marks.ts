import {
  Ban,
  Bookmark,
  Check,
  Forward,
  Ghost,
  Play,
  Power,
  Snowflake,
  TriangleAlert,
  Wifi,
  WifiOff,
  X,
} from 'lucide-react';
import { cell, NEUTRAL, symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { TRANSFER_EUR } from '@/lib/money';
import { range } from '@/lib/range';
import type { Lane, Mark, Scene } from './scene';

const MINOR: RunEvent['type'][] = ['producer-started', 'consumer-started', 'producer-woke', 'zombie-ended'];

/** Draws what befalls the two applications, and the network as a whole. */
export function addActorMark(scene: Scene, event: RunEvent): void {
  const { t } = scene;
  const put = (lane: Lane, Icon: typeof X, title: string): Mark =>
    scene.add(event, lane, symbol(Icon), { title, minor: MINOR.includes(event.type) });
  switch (event.type) {
    case 'outage':
      put('network', event.active ? WifiOff : Wifi, t(event.active ? 'flow.outage' : 'flow.outageOver'));
      break;
    case 'producer-started':
      if (event.reason === 'first') break;
      put('producer', Play, t(event.reason === 'change' ? 'flow.newSettings' : 'flow.successor'));
      break;
    case 'producer-crashed':
      put('producer', Power, t('flow.crash'));
      break;
    case 'producer-frozen':
      put('producer', Snowflake, t('flow.frozen'));
      break;
    case 'producer-woke':
      put('producer', Ghost, t('flow.woke'));
      break;
    case 'zombie-ended':
      if (event.error) put('producer', Ban, t('flow.zombieRefused'));
      break;
    case 'told':
      addTold(scene, event);
      break;
    case 'consumer-crashed':
      put('consumer', Power, t('flow.crash'));
      addSkippedBooking(scene, event);
      break;
    case 'consumer-started':
      if (event.consumer > 1) put('consumer', Play, t('flow.successor'));
      break;
    case 'group-offset':
      addOffsetCommit(scene, event);
      break;
    case 'booked':
      addBooking(scene, event);
      break;
    case 'batch':
    case 'marker':
      if (event.topic === 'output') addOutput(scene, event);
      break;
  }
}

/** Only what is worth a mark: an error, or a success that was not true. */
function addTold(scene: Scene, event: EventOf<'told'>): void {
  const { t, view } = scene;
  const messages = range(event.first, event.last);
  const message = scene.pick(messages) ?? event.first;
  const strong = scene.isStrong(messages, true);
  const put = (shape: Mark['shape'], title: string, tone?: OutcomeKind): Mark =>
    scene.add(event, 'producer', shape, { strong, message, title, tone, minor: tone === undefined });
  const isLost = view.judge.listsOf(message).log.includes('lost');
  if (event.outcome === 'error') put(symbol(TriangleAlert), t('flow.toldError'));
  if (event.outcome === 'forgotten')
    put(symbol(X, 'lost'), t('flow.forgotten', { name: nameOf(messages) }), 'lost');
  if (event.outcome === 'success' && isLost && strong) put(symbol(Check), t('flow.toldSuccess'));
}

/** When the offset is committed matters only to a message whose consumer crashed. */
function addOffsetCommit(scene: Scene, event: EventOf<'group-offset'>): void {
  const history = scene.focus === null ? [] : scene.view.timeline.of(scene.focus);
  if (!history.includes(event) || !history.some(({ type }) => type === 'consumer-crashed')) return;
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
