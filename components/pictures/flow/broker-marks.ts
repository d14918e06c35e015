import { CirclePause, CirclePlay, Crown, Power, Scissors, ServerOff } from 'lucide-react';
import { cell, symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import type { EventOf, PartitionRef, RunEvent } from '@/lib/core/events/types';
import { attemptOutcome } from '@/lib/core/view/outcomes';
import type { Mark, Scene } from './scene';

const BROKER_ICONS = { killed: Power, stopped: CirclePause, running: CirclePlay };

/** Draws what befalls the brokers. A follower has no lane, so its marks stand on its leader's. */
export function addBrokerMark(scene: Scene, event: RunEvent): void {
  const { t, view } = scene;
  const put = (lane: number, shape: Mark['shape'], title: string, detail?: string): Mark =>
    scene.add(event, lane, shape, { title, detail });
  switch (event.type) {
    case 'batch':
      if (event.topic !== 'input' || !view.judge.ownClient?.service?.input) break;
      if (view.requests.attemptsOf(event.messages[0] ?? 0).some(({ records }) => records[0]?.event === event))
        break;
      scene.add(event, leaderLane(scene, event), cell('stored', nameOf(event.messages)), {
        title: t('serviceRun.mark.fed'),
        minor: true,
        strong: scene.isStrong(event.messages, false),
        message: scene.pick(event.messages),
      });
      break;
    case 'broker':
      addBrokerState(scene, event);
      break;
    case 'replication-held': {
      if (!view.replicas.stalls.has(event)) break;
      const held = event.followers.length > 0;
      const detail = t(held ? 'flow.replicationHeld' : 'flow.replicationResumed');
      put(event.leader, symbol(held ? CirclePause : CirclePlay), t('flow.replication'), detail);
      break;
    }
    case 'leadership':
      if (!view.replicas.elections.has(event) || !isShown(scene, event.partition)) break;
      if (event.leader === null) put(latestBroker(scene), symbol(ServerOff), t('flow.noLeader'));
      else put(event.leader, symbol(Crown), t('flow.newLeader'), t('flow.broker', { broker: event.leader }));
      if (event.leader !== null && vanishedUnseen(scene)) addMissing(scene, event, [scene.focus ?? 0]);
      break;
    case 'replica':
      addCut(scene, event);
      break;
    case 'truncated':
      // Once the old leader is seen to cut the records off, that mark tells the story.
      if (view.replicas.of(event).replicas.every(({ cutOff }) => cutOff.size === 0))
        addMissing(scene, event, cutMessages(scene, event));
      break;
    case 'marker': {
      const asked = scene.marks.some(
        ({ events: [sent] }) => sent.type === 'request' && sent.commit === event.commit,
      );
      const drawn = scene.marks.at(-1)?.events[0].type === 'marker';
      if (asked || drawn || event.topic !== 'input') break;
      scene.add(event, leaderLane(scene, event), cell('marker', event.commit ? 'commit' : 'abort'));
      break;
    }
  }
}

function isShown({ marks }: Scene, partition: number): boolean {
  return marks.some(
    ({ events: [event] }) =>
      event.type === 'request' && event.batches.some((batch) => batch.partition === partition),
  );
}

function latestBroker({ marks, view }: Scene): number {
  const lane = marks.findLast((mark) => typeof mark.lane === 'number')?.lane;
  return typeof lane === 'number' ? lane : (view.requests.traces.at(-1)?.sent.broker ?? 1);
}

function leaderLane(scene: Scene, partition: PartitionRef): number {
  return scene.view.replicas.of(partition).leader ?? latestBroker(scene);
}

function addBrokerState(scene: Scene, event: EventOf<'broker'>): void {
  const hasLane = scene.marks.some(({ lane }) => lane === event.broker);
  if (event.t >= scene.view.healingSince) return;
  const previous = scene.marks.at(-1);
  const earlier = previous?.events[0];
  if (previous && earlier?.type === 'broker' && earlier.state === event.state) {
    previous.events.push(event);
    previous.detail = `${previous.detail}, ${event.broker}`;
    return;
  }
  const lane = hasLane || event.state === 'killed' ? event.broker : latestBroker(scene);
  scene.add(event, lane, symbol(BROKER_ICONS[event.state]), {
    title: scene.t(`flow.${event.state}`),
    detail: scene.t('flow.broker', { broker: event.broker }),
  });
}

function cutMessages({ view }: Scene, event: EventOf<'replica' | 'truncated'>): number[] {
  const cut = view.logs.of(event).cuts.findLast((candidate) => candidate.event.t <= event.t);
  return (cut?.records ?? []).map(({ message }) => message).filter((message) => message > 0);
}

/** Apache Kafka shows no record above the high watermark, so only the ack tells that the old leader had it. */
function vanishedUnseen({ view, focus, marks }: Scene): boolean {
  if (focus === null || view.logs.recordsOf('input', focus).length > 0) return false;
  const attempt = view.requests.attemptsOf(focus).at(-1);
  if (!attempt || attemptOutcome(view, attempt) !== 'stored') return false;
  const arrived = marks.some(({ events }) => events[0] === attempt.trace.forwarded);
  return arrived && view.judge.listsOf(focus).log.includes('lost');
}

function addMissing(scene: Scene, event: EventOf<'truncated' | 'leadership'>, messages: number[]): void {
  scene.add(event, leaderLane(scene, event), cell('lost', nameOf(messages)), {
    message: scene.pick(messages),
    title: scene.t('flow.missing'),
    detail: scene.t('flow.neverCopied'),
    tone: 'lost',
  });
}

function addCut(scene: Scene, event: EventOf<'replica'>): void {
  const messages = cutMessages(scene, event);
  const shape = { ...cell('lost', nameOf(messages)), Icon: Scissors };
  scene.add(event, event.broker, shape, {
    message: scene.pick(messages),
    title: scene.t('flow.cutOff'),
    detail: scene.t('flow.onReturn'),
    tone: 'lost',
  });
}
