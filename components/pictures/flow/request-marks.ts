import { Hand, Hourglass, Pause, TimerOff, Unplug, X, Zap } from 'lucide-react';
import { symbol } from '@/components/pictures/marks/chip';
import { nameOf } from '@/components/pictures/marks/picture';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import type { Trace } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import type { Translator } from '@/lib/i18n';
import { arrival } from './arrival';
import type { Mark, Scene } from './scene';

/** A broker that answers later than this gets a mark for its answer. */
const SLOW_ANSWER_MS = 150;

type Draft = Omit<Mark, 'events' | 'strong'>;

/** Draws each step of a request, with an arrow from the step before. */
export function addRequestMark(scene: Scene, event: RunEvent, trace: Trace): void {
  const { t } = scene;
  const { request, messages, broker } = trace.sent;
  const strong = scene.isStrong(messages, isNoteworthy(trace));
  const put = ({ lane, shape, ...rest }: Draft): Mark =>
    scene.add(event, lane, shape, { strong, message: scene.pick(messages), ...rest });
  const advance = (draft: Draft, lost = false): Mark => {
    const from = scene.reached.get(request);
    const kind = isReturning(trace, event) ? 'answer' : 'request';
    const mark = put({ arrow: from && { from, kind, lost }, ...draft });
    scene.reached.set(request, mark);
    return mark;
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
        const slow: Draft = { lane: broker, shape: symbol(Hourglass), sendsTo: 'producer' };
        scene.reached.set(
          request,
          put({ ...slow, title: t('flow.answers'), detail: t('flow.after', { ms }) }),
        );
      } else scene.reached.get(request)?.events.push(event);
      for (const fault of trace.faults) {
        const draft = faultOnTheWay(scene, fault, ['delay-ack', 'fail-after-write']);
        if (draft) advance(draft).events.push(fault);
      }
      break;
    }
    case 'dropped': {
      const title = lossText(t, event, trace);
      const loss: Draft = { lane: 'network', shape: symbol(X, 'lost'), tone: 'lost', title };
      const mark = event.leg === 'request' || trace.answered ? advance(loss, true) : put(loss);
      mark.events.push(...trace.faults.filter(({ kind }) => kind.startsWith('lose-')));
      break;
    }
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

function isReturning({ forwarded }: Trace, { type }: RunEvent): boolean {
  return type === 'delivered' || type === 'answered' || (type === 'dropped' && Boolean(forwarded));
}

function hasCrashed({ marks }: Scene, { sent }: Trace): boolean {
  return marks.some(
    ({ events: [event] }) => event.type === 'producer-crashed' && event.producer === sent.producer,
  );
}

/** A service's requests do not say which instance sent them. No client retries what was acknowledged, or across a restart. */
function mayRetry({ requests, timeline }: RunView, earlier: EventOf<'request'>, sent: RunEvent): boolean {
  const isBetween = (event: RunEvent): boolean =>
    timeline.precedes(earlier, event) && timeline.precedes(event, sent);
  const isDone = earlier.acks === 0 || requests.get(earlier.request)?.delivered?.error === null;
  return !isDone && !timeline.surroundings('instance-started').some(isBetween);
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
  const earlier = before
    .slice(Math.max(0, ownUnit))
    .findLast(
      (event) => event.type === 'request' && event.api === 'produce' && event.producer === sent.producer,
    );
  const isRetry = earlier?.type === 'request' && (!view.group.observed || mayRetry(view, earlier, sent));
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
  if (fault.kind === 'reject')
    return { lane, shape: symbol(Hand), title: t('flow.rejected'), detail: fault.error };
  if (fault.kind === 'fail-after-write')
    return { lane, shape: symbol(Zap), title: t('flow.changed'), detail: fault.error };
  if (fault.kind !== 'delay-request' && fault.kind !== 'delay-ack') return undefined;
  const detail = t('flow.ms', { ms: fault.ms });
  return { lane, shape: symbol(Hourglass), title: t(`flow.${fault.kind}`), detail };
}

function lossText(t: Translator, { leg }: EventOf<'dropped'>, { answered }: Trace): string {
  if (leg === 'request') return t('flow.requestLost');
  if (!answered) return t('flow.noAnswer');
  return t(answered.error ? 'flow.answerLost' : 'flow.ackLost');
}
