import { Hand, Hourglass, Pause, TimerOff, Unplug, X, Zap } from 'lucide-react';
import { nameOf } from '@/components/marks/picture';
import type { EventOf, RunEvent } from '@/lib/events/types';
import type { FaultKind } from '@/lib/scenario/types';
import type { Trace } from '@/lib/view/requests';
import { arrival } from './arrival';
import { type Mark, type Scene, symbol } from './scene';

/** A broker that answers later than this gets a mark for its answer. */
const SLOW_ANSWER_MS = 150;

type Draft = Omit<Mark, 'events' | 'strong'>;

/** Draws each step of a request, with an arrow from the step before. */
export function addRequestMark(scene: Scene, event: RunEvent, trace: Trace): void {
  const { t } = scene;
  const from = scene.reached.get(trace.sent.request);
  const put = (draft: Draft): Mark => {
    const { messages } = trace.sent;
    const strong = scene.isStrong(messages, isNoteworthy(trace));
    return scene.add({ events: [event], strong, message: scene.pick(messages), ...draft });
  };
  const advance = (draft: Draft, lost = false): void => {
    const last = scene.reached.get(trace.sent.request);
    const returning = event.type === 'delivered' || (event.type !== 'forwarded' && hasArrived(trace, event));
    const arrow = last && { from: last, kind: returning ? ('answer' as const) : ('request' as const), lost };
    scene.reached.set(trace.sent.request, put({ arrow, ...draft }));
  };
  switch (event.type) {
    case 'request':
      advance(departure(scene, trace));
      break;
    case 'held':
      advance({ lane: 'network', shape: symbol(Pause), title: t('flow.held') });
      break;
    case 'fault-fired': {
      const draft = faultOnTheWay(scene, event, ['delay-request', 'reject']);
      if (draft) advance(draft);
      break;
    }
    case 'forwarded':
      advance(arrival(scene, trace));
      break;
    case 'answered': {
      const ms = Math.round(event.t - (trace.forwarded?.t ?? event.t));
      if (ms > SLOW_ANSWER_MS) {
        const detail = t('flow.after', { ms });
        const draft: Draft = {
          lane: trace.sent.broker,
          shape: symbol(Hourglass),
          sendsTo: 'producer',
          detail,
        };
        scene.reached.set(trace.sent.request, put({ ...draft, title: t('flow.answers') }));
      } else from?.events.push(event);
      for (const fault of trace.faults) {
        const draft = faultOnTheWay(scene, fault, ['delay-ack', 'fail-after-write']);
        if (!draft) continue;
        advance(draft);
        scene.marks.at(-1)?.events.push(fault);
      }
      break;
    }
    case 'dropped':
      addLoss(scene, event, trace, advance, put);
      break;
    case 'delivered':
      advance({ lane: 'producer', shape: 'tip', title: trace.timedOut && t('flow.tooLate') });
      break;
    case 'timed-out': {
      const since = scene.marks.find((mark) => mark.events[0] === trace.sent);
      const text = t('flow.waits', { ms: Math.round(event.t - trace.sent.t) });
      const wait = since && { since, text, filled: false };
      put({ lane: 'producer', shape: symbol(TimerOff), title: t('flow.timeout'), wait });
      break;
    }
    case 'connection-closed':
      if (event.by === 'client' || hasCrashed(scene, trace)) break;
      put({ lane: 'producer', shape: symbol(Unplug), title: t('flow.cut'), minor: true });
      break;
  }
}

function isNoteworthy({ faults, attempts, dropped, timedOut, answered }: Trace): boolean {
  const repeats = attempts.some(({ batch, sameSequence }) => batch.attempt > 1 || sameSequence.length > 1);
  return faults.length > 0 || repeats || Boolean(dropped ?? timedOut ?? answered?.error);
}

function hasArrived(trace: Trace, event: RunEvent): boolean {
  return event.type === 'answered' || (event.type === 'dropped' && Boolean(trace.forwarded));
}

function hasCrashed({ marks }: Scene, { sent }: Trace): boolean {
  return marks.some(
    ({ events: [event] }) => event.type === 'producer-crashed' && event.producer === sent.producer,
  );
}

function departure(scene: Scene, trace: Trace): Draft {
  const { t, view } = scene;
  const { sent } = trace;
  const draft: Draft = { lane: 'producer', shape: 'dot', sendsTo: sent.broker };
  const batch = sent.batches.find(({ messages }) => messages.includes(scene.focus ?? 0)) ?? sent.batches[0];
  if (!batch) return { ...draft, title: t(sent.commit ? 'flow.commit' : 'flow.abort') };
  const message = scene.pick(batch.messages) ?? 0;
  const history = view.timeline.of(message);
  const before = history.slice(0, history.indexOf(sent));
  const ownUnit = before.findLastIndex(
    (event) => event.type === 'unit-begun' && event.producer === sent.producer,
  );
  const isRetry = before
    .slice(Math.max(0, ownUnit))
    .some((event) => event.type === 'request' && event.api === 'produce' && event.producer === sent.producer);
  const isZombie = before.some((event) => event.type === 'unit-begun' && event.producer > sent.producer);
  const verb = isRetry ? 'retry' : isZombie ? 'zombie' : batch.attempt > 1 ? 'resend' : 'produce';
  const since = scene.marks.findLast(({ lane }) => lane === 'producer');
  const backsOff = isRetry && since && since.shape !== 'dot' && since.message === message;
  return {
    ...draft,
    title: t(`flow.${verb}`, { name: nameOf(sent.messages) }),
    detail: batch.producerId >= 0 ? t('flow.sequence', { sequence: String(batch.sequence) }) : undefined,
    wait: backsOff ? { since, text: t('flow.backOff'), filled: true } : undefined,
  };
}

function faultOnTheWay(
  { t, view }: Scene,
  fired: EventOf<'fault-fired'>,
  kinds: FaultKind[],
): Draft | undefined {
  const fault = view.scenario.faults[fired.fault];
  if (!fault || !kinds.includes(fault.kind)) return undefined;
  const lane = 'network';
  switch (fault.kind) {
    case 'delay-request':
    case 'delay-ack':
      return {
        lane,
        shape: symbol(Hourglass),
        title: t(`flow.${fault.kind}`),
        detail: t('flow.ms', { ms: fault.ms }),
      };
    case 'reject':
      return { lane, shape: symbol(Hand), title: t('flow.rejected'), detail: fault.error };
    case 'fail-after-write':
      return { lane, shape: symbol(Zap), title: t('flow.changed'), detail: fault.error };
    default:
      return undefined;
  }
}

function addLoss(
  scene: Scene,
  event: EventOf<'dropped'>,
  trace: Trace,
  advance: (draft: Draft, lost: boolean) => void,
  put: (draft: Draft) => Mark,
): void {
  const { t } = scene;
  const loss: Draft = { lane: 'network', shape: symbol(X, 'lost'), tone: 'lost' };
  if (event.leg === 'request') advance({ ...loss, title: t('flow.requestLost') }, true);
  else if (!trace.answered) put({ ...loss, title: t('flow.noAnswer') });
  else advance({ ...loss, title: t(trace.answered.error ? 'flow.answerLost' : 'flow.ackLost') }, true);
  scene.marks.at(-1)?.events.push(...trace.faults.filter(({ kind }) => kind.startsWith('lose-')));
}
