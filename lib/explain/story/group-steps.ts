import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { givingUpDuringWrite } from '@/lib/explain/diagnosis/consumer-causes';
import { groupHistoryOf } from '@/lib/explain/diagnosis/group/history';
import { handoverBefore, type Reading, storedCommitOf } from '@/lib/explain/diagnosis/group/readings';
import { tellBooking } from './actor-steps';
import { tellCommits } from './commit-steps';
import { tellAssignment, tellFreeze, tellHandover, tellSlowBooking } from './handover-steps';
import type { Telling } from './telling';

function tellTaking(telling: Telling, reading: Reading, earlier: Reading | undefined): void {
  const { t, view } = telling;
  const { taken, tenure } = reading;
  const { consumer, partition, offset } = taken;
  const facts = { partition, offset };
  const isFromOldPoll = handoverBefore(view, reading, taken)?.silence !== undefined;
  if (tenure && isFromOldPoll) tellHandover(telling, tenure);
  else if (tenure && earlier && tenure !== earlier.tenure) tellAssignment(telling, tenure, partition);
  const how = isFromOldPoll ? 'oldPoll' : earlier ? 'takenAgain' : 'taken';
  const more = { consumer, facts, routine: !isFromOldPoll };
  telling.add(earlier ? 'takenAgain' : 'taken', taken, t(`story.group.${how}`), more);
}

function tellCrash(telling: Telling, reading: Reading, crash: EventOf<'consumer-crashed'>): void {
  const { t, view } = telling;
  const { commit = 'after', workers = 1 } = view.scenario.consumer ?? {};
  const isCommitted = storedCommitOf(reading) !== undefined;
  const whenBooked = isCommitted
    ? t('story.crashed.done')
    : t(`story.consumerCrashed.${commit === 'before' ? 'after' : commit}`);
  const whenOpen = !isCommitted ? 'open' : workers > 1 ? 'queued' : 'committed';
  const isBooked =
    reading.booked ?? telling.evidence.all('booked').find((one) => one.consumer === crash.consumer);
  const text = isBooked ? whenBooked : t(`story.crashed.${whenOpen}`);
  telling.once('consumerCrashed', crash, text, { consumer: crash.consumer });
}

/** A crash or a handover belongs to the story if it came before the record was both done and committed. */
function tellInterruption(telling: Telling, reading: Reading): void {
  const { view, message, evidence } = telling;
  const { timeline } = view;
  const { taken, tenure, booked, next } = reading;
  const { crashed, stopping } = groupHistoryOf(view).member(taken.consumer);
  const gaveUp = evidence.all('booking-failed').find((failed) => failed.next !== 'retry');
  const isOpenAt = (event: RunEvent | undefined): boolean =>
    !timeline.precedes(booked ?? gaveUp, event) || !timeline.precedes(storedCommitOf(reading)?.stored, event);
  const isLastOfMember = !evidence.readings.some(
    (other) => other.taken.consumer === taken.consumer && timeline.precedes(taken, other.taken),
  );
  const madeRepeat = next !== undefined && handoverBefore(view, reading, next.taken) !== undefined;
  const isUnwritten = telling.isOn('output.lost') && !telling.isOn('ledger.lost');
  const crashMatters = crashed?.message === message || isOpenAt(crashed) || isUnwritten;
  if (crashed && isLastOfMember && (crashMatters || (madeRepeat && tenure?.end?.why === 'crashed')))
    tellCrash(telling, reading, crashed);
  if (!tenure?.end) return;
  const isRunOver = stopping?.message === undefined && timeline.precedes(stopping, tenure.end.sign);
  if (madeRepeat || (!isRunOver && isOpenAt(tenure.end.sign))) tellHandover(telling, tenure);
}

function tellFailure(telling: Telling, event: EventOf<'booking-failed'>): void {
  const { consumer, attempt, next } = event;
  const tone = next === 'skip' && telling.isPassedOver ? 'lost' : undefined;
  const text = telling.t(`story.failed.${next}`);
  telling.add(next === 'skip' ? 'bookingSkipped' : 'bookingFailed', event, text, {
    consumer,
    tone,
    facts: { attempt },
  });
}

/** What befell the work on this very message. */
function tellWork(telling: Telling): void {
  const { t, view, evidence } = telling;
  for (const event of evidence.all()) {
    if (event.type === 'booked') tellBooking(telling, event, event.consumer);
    else if (event.type === 'booking-failed') tellFailure(telling, event);
    else if (event.type === 'consumer-frozen') tellFreeze(telling, event);
    else if (event.type === 'consumer-stopping')
      telling.once('memberStops', event, t('story.group.stops'), { consumer: event.consumer });
    else if (event.type === 'consumer-stuck') telling.add('stuck', event, t('story.group.stuck'));
    else if (event.type === 'booking-begun' && event.ms > (view.scenario.consumer?.bookingMs ?? 0))
      tellSlowBooking(telling, event);
  }
}

function tellStartAtLatest(telling: Telling): void {
  const { t, view, evidence } = telling;
  const start = evidence.startAtLatest;
  if (!start || !telling.isPassedOver || evidence.readings.some(storedCommitOf)) return;
  const { assigned, previous } = start.tenure;
  if (previous?.end?.sign.type === 'consumer-crashed') {
    const { sign } = previous.end;
    telling.once('consumerCrashed', sign, t('story.crashed.beforeFirstCommit'), { consumer: sign.consumer });
  } else if (previous) tellHandover(telling, previous);
  const isNew = groupHistoryOf(view).tenures.on(start.partition)[0] === start.tenure;
  telling.add(
    'startsAtLatest',
    assigned,
    t(isNew ? 'story.group.newAtLatest' : 'story.group.againAtLatest'),
    {
      consumer: assigned.consumer,
      tone: 'lost',
      facts: { partition: start.partition, 'committed offset': null },
    },
  );
}

function tellBrokenOffWrite(telling: Telling): void {
  const event = givingUpDuringWrite(telling.evidence);
  if (event)
    telling.once('memberDropped', event, telling.t('story.dropped.duringWrite'), {
      consumer: event.consumer,
    });
}

function tellSkippedAtClose(telling: Telling): void {
  const { t, view, evidence } = telling;
  const [passed] = evidence.all('group-offset');
  if (!passed || !evidence.warned('librdkafka-close-skips-records')) return;
  const before = view.timeline.events.slice(0, view.timeline.indexOf(passed));
  const commit = before
    .filter((event) => event.type === 'commit-sent')
    .find(({ offsets }) =>
      offsets.some(({ partition, offset }) => partition === passed.partition && offset === passed.offset),
    );
  const stopping = before
    .filter((event) => event.type === 'consumer-stopping')
    .findLast(({ consumer }) => consumer === commit?.consumer);
  if (!stopping) return;
  const { consumer } = stopping;
  const facts = { 'committed offset': passed.offset };
  telling.once('memberStops', stopping, t('story.group.stops'), { consumer });
  telling.add('commitAhead', passed, t('story.group.closesPast'), { consumer, tone: 'lost', facts });
}

/** The consumer's part of a story, in a run that is about its group. The steps come in any order. */
export function tellGroup(telling: Telling): void {
  const { readings } = telling.evidence;
  tellWork(telling);
  for (const reading of readings) {
    const earlier = readings.find(({ next }) => next === reading);
    tellTaking(telling, reading, earlier);
    tellCommits(telling, reading);
    tellInterruption(telling, reading);
  }
  tellStartAtLatest(telling);
  tellBrokenOffWrite(telling);
  tellSkippedAtClose(telling);
}
