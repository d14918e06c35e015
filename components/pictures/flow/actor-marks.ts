import {
  Ban,
  Check,
  CircleStop,
  Ghost,
  Play,
  Power,
  Snowflake,
  TriangleAlert,
  Wifi,
  WifiOff,
  X,
} from 'lucide-react';
import { symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import type { OutcomeKind } from '@/components/ui/outcome';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { range } from '@/lib/range';
import type { Lane, Mark, Scene } from './scene';

const MINOR: RunEvent['type'][] = ['producer-started', 'producer-woke', 'zombie-ended'];

const SIGNALLED = {
  SIGKILL: [Power, 'flow.crash'],
  SIGTERM: [CircleStop, 'group.mark.stopping'],
  SIGSTOP: [Snowflake, 'flow.frozen'],
  SIGCONT: [Ghost, 'flow.woke'],
} as const;

/** Draws what befalls the producer, and the network as a whole. */
export function addActorMark(scene: Scene, event: RunEvent): void {
  const { t } = scene;
  const put = (lane: Lane, Icon: typeof X, title: string): Mark =>
    scene.add(event, lane, symbol(Icon), { title, minor: MINOR.includes(event.type) });
  switch (event.type) {
    case 'outage':
      put('network', event.active ? WifiOff : Wifi, t(event.active ? 'flow.outage' : 'flow.outageOver'));
      break;
    case 'producer-started':
      if (event.reason === 'first' || scene.view.group.observed) break;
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
    case 'instance-started':
    case 'instance-signalled':
    case 'instance-ended':
      if (!scene.view.hasConsumer) addInstance(scene, event);
      break;
    case 'told':
      addTold(scene, event);
      break;
  }
}

/** Of a service that only writes. One that reads has these on its consumer's lane. */
function addInstance(
  scene: Scene,
  event: EventOf<'instance-started' | 'instance-signalled' | 'instance-ended'>,
): void {
  const { t } = scene;
  const put = (Icon: typeof X, title: string, detail?: string): Mark =>
    scene.add(event, 'producer', symbol(Icon), { title, detail, minor: detail === undefined });
  if (event.type === 'instance-started') {
    if (event.reason !== 'first') put(Play, t('serviceRun.instance', { instance: event.instance }));
  } else if (event.type === 'instance-ended') {
    if (event.status)
      put(CircleStop, t('serviceRun.mark.exits'), t('serviceRun.exit', { status: String(event.status) }));
  } else if (event.message !== undefined) {
    const [Icon, title] = SIGNALLED[event.signal];
    put(Icon, t(title), event.signal);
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
