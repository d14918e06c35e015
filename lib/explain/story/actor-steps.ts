import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { settingsAt } from '@/lib/core/scenario/changes';
import type { Telling } from './telling';

/** With acks=0, send() resolves before the proxy sees the request, so the request's step tells of it. */
function tellSuccess(telling: Telling, event: EventOf<'told'>): void {
  const { t, view, pending, message } = telling;
  if (settingsAt(view.scenario, event.first).producer.acks !== 0) {
    const key = pending?.begun.transactional ? 'story.text.successCommit' : 'story.text.success';
    telling.add('toldSuccess', event, t(key), { routine: true });
  } else if (view.requests.attemptsOf(message).length === 0 && telling.isOn('log.lost')) {
    telling.add('unsent', event, `${t('story.text.deadConnection')} ${t('story.text.unasked')}`, {
      tone: 'lost',
    });
  }
}

function tellOutcome(telling: Telling, event: EventOf<'told'>): void {
  const { t, pending } = telling;
  if (event.outcome === 'forgotten') {
    const tone = telling.isOn('log.lost') ? 'lost' : undefined;
    telling.add('forgotten', event, t('story.text.forgotten'), { tone });
  } else if (event.outcome === 'error') {
    const unsent = pending?.begun.transactional ? 'errorInTransaction' : 'errorUnsent';
    const text = t(`story.text.${pending?.attempts.length ? 'error' : unsent}`);
    telling.add('toldError', event, text, { facts: { error: event.error } });
  } else if (event.outcome === 'success') tellSuccess(telling, event);
  telling.pending = undefined;
}

export function tellProducerEvent(telling: Telling, event: RunEvent): void {
  const { t, pending } = telling;
  if (event.type === 'unit-begun') {
    telling.pending = { begun: event, attempts: [] };
    telling.sends.push(telling.pending);
  } else if (event.type === 'told') tellOutcome(telling, event);
  else if (event.type === 'producer-crashed' && event.producer === pending?.begun.producer) {
    const sent = telling.view.requests
      .attemptsOf(telling.message)
      .some(({ trace }) => trace.sent.producer === event.producer);
    telling.add('producerCrashed', event, t(sent ? 'story.text.crashedAfter' : 'story.text.crashedBefore'));
  } else if (event.type === 'producer-frozen') telling.add('frozen', event, t('story.text.frozen'));
  else if (event.type === 'zombie-ended' && event.error) {
    telling.add('zombieFails', event, t('story.text.zombieFails'), { facts: { error: event.error } });
  } else if (event.type === 'outage' && event.active && pending) {
    telling.add('outage', event, t('story.text.outage'));
  } else if (event.type === 'fault-fired' && event.kind === 'abort-transaction') {
    telling.add('abortChosen', event, t('story.text.abortChosen'));
  }
}

function tellConsumerCrash(telling: Telling, event: RunEvent): void {
  const commit = telling.view.scenario.consumer?.commit ?? 'after';
  const committedFirst = commit === 'before' && telling.isOn('ledger.lost');
  const cause = committedFirst ? 'before' : commit === 'before' ? 'after' : commit;
  telling.add('consumerCrashed', event, telling.t(`story.consumerCrashed.${cause}`));
}

/** With auto-commit, a crash at a later message repeats this one too, and is not among its own events. */
function tellCrashSince(telling: Telling, earlier: EventOf<'booked'>): void {
  if (telling.last('consumerCrashed', 'booked', 'bookedAgain', 'ignored')?.kind === 'consumerCrashed') return;
  const crash = telling.view.timeline.events.find(
    (event) => event.type === 'consumer-crashed' && event.consumer === earlier.consumer,
  );
  if (crash) tellConsumerCrash(telling, crash);
}

/** `consumer` is given where the story names members, and has steps of its own for how a record came again. */
export function tellBooking(telling: Telling, event: EventOf<'booked'>, consumer?: number): void {
  const { t, view, message } = telling;
  const facts = { offset: event.offset };
  const earlier = telling.last('booked', 'bookedAgain', 'ignored')?.event;
  if (earlier?.type !== 'booked') {
    const record = view.logs.recordsOf('input', message).find(({ offset }) => offset === event.offset);
    const aborted = record?.transaction?.state === 'aborted';
    const unfiltered = view.scenario.consumer?.['isolation.level'] === 'read_uncommitted';
    const key = !aborted ? 'booked' : unfiltered ? 'bookedUncommitted' : 'bookedAborted';
    telling.add('booked', event, t(`story.text.${key}`), {
      facts: aborted ? facts : undefined,
      consumer,
      routine: !aborted,
      tone: telling.isOn('ledger.phantom') ? 'phantom' : undefined,
    });
    return;
  }
  const sameRecord = earlier.offset >= event.offset && earlier.partition === event.partition;
  const isLone = consumer === undefined;
  if (sameRecord && isLone) tellCrashSince(telling, earlier);
  const reading = t(`story.text.${!sameRecord ? 'secondRecord' : isLone ? 'sameRecord' : 'bookedBefore'}`);
  if (event.ignored)
    telling.add('ignored', event, `${reading} ${t('story.text.ignored')}`, { tone: 'deduplicated', facts });
  else
    telling.add('bookedAgain', event, `${reading} ${t('story.text.bookedAgain')}`, {
      consumer,
      tone: 'duplicated',
      facts,
    });
}

export function tellConsumerEvent(telling: Telling, event: RunEvent): void {
  if (event.type === 'booked') tellBooking(telling, event);
  else if (event.type === 'consumer-crashed') tellConsumerCrash(telling, event);
  else if (event.type === 'group-offset' && telling.isOn('ledger.lost') && !telling.isOn('log.lost')) {
    if (telling.last('offsetPassed')) return;
    telling.add('offsetPassed', event, telling.t('story.text.offsetPassed'), {
      tone: 'lost',
      facts: { 'committed offset': event.offset },
    });
  }
}
