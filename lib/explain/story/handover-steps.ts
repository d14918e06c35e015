import { groupTimesOf } from '@/lib/core/clients/group';
import type { EventOf } from '@/lib/core/events/types';
import { groupHistoryOf } from '@/lib/explain/diagnosis/group/history';
import type { Silence } from '@/lib/explain/diagnosis/group/silences';
import type { Handover, Tenure } from '@/lib/explain/diagnosis/group/tenures';
import type { Telling } from './telling';

export function tellFreeze(telling: Telling, frozen: EventOf<'consumer-frozen'>): void {
  const { t, view } = telling;
  const { consumer } = frozen;
  telling.once('memberFrozen', frozen, t('story.group.frozen'), { consumer });
  const woke = groupHistoryOf(view)
    .member(consumer)
    .wakings.find((event) => view.timeline.precedes(frozen, event));
  if (woke) telling.once('memberWoke', woke, t('story.group.woke'), { consumer });
}

export function tellSlowBooking(telling: Telling, event: EventOf<'booking-begun'>): void {
  const { t, message, view } = telling;
  const { consumer, ms } = event;
  const { client, consumer: settings } = view.scenario;
  const addsUp =
    ms === settings?.bookingMs && ms < Number(groupTimesOf(client, settings)['max.poll.interval.ms']);
  const how = addsUp ? 'slowPoll' : event.message === message ? 'slow' : 'slowOther';
  const text = t(`story.group.${how}`, { other: String(event.message) });
  telling.once('slowBooking', event, text, { consumer, facts: { ms } });
}

function tellSilence(telling: Telling, { event }: Silence): void {
  if (event.type === 'consumer-frozen') tellFreeze(telling, event);
  else if (event.type === 'booking-begun') tellSlowBooking(telling, event);
}

/** Which time the member has outlasted. */
function droppedText({ t, view }: Telling, { why, sign }: Handover, consumer: number): string {
  const times = groupTimesOf(view.scenario.client, view.scenario.consumer);
  const member = String(groupHistoryOf(view).member(consumer).place);
  const [pollMs, sessionMs] = [times['max.poll.interval.ms'], times['session.timeout.ms']];
  if (sign.type === 'session-ended') return t('story.dropped.byAcklab', { ms: sign.timeoutMs });
  if (pollMs !== undefined && (why === 'slow' || sign.type === 'member-left'))
    return t('story.dropped.pollInterval', { member, ms: pollMs });
  return t('story.dropped.session', { member, ms: sessionMs });
}

function tellRelease(telling: Telling, { sign }: Handover, consumer: number): void {
  const { t, view } = telling;
  const { stopping } = groupHistoryOf(view).member(consumer);
  if (stopping && view.timeline.precedes(stopping, sign))
    telling.once('memberStops', stopping, t('story.group.stops'), { consumer });
  else if (sign.type === 'member-refused' || sign.type === 'consumer-gave-up') {
    const text = t(sign.type === 'member-refused' ? 'story.dropped.refused' : 'story.dropped.gaveUp');
    telling.once('memberDropped', sign, text, { consumer, facts: { error: sign.error } });
  } else if (sign.type === 'member-left')
    telling.once('memberDropped', sign, t('story.dropped.left'), { consumer });
  else if ('consumer' in sign && sign.consumer === consumer)
    telling.once('rebalance', sign, t('story.group.rebalance'), { consumer });
}

/** How a member lost the partition. Where only its heir's assignment shows that, that step tells it. */
export function tellHandover(telling: Telling, { assigned: { consumer }, end }: Tenure): void {
  if (!end || end.why === 'crashed') return;
  const { sign, silence } = end;
  if (!silence) {
    tellRelease(telling, end, consumer);
    return;
  }
  tellSilence(telling, silence);
  if (sign.type === 'member-assigned') return;
  const facts = { error: 'error' in sign ? sign.error : undefined };
  telling.once('memberDropped', sign, droppedText(telling, end, consumer), { consumer, facts });
}

export function tellAssignment(telling: Telling, { assigned, previous }: Tenure, partition: number): void {
  const { consumer, generation } = assigned;
  const text =
    previous?.end?.silence && previous.end.sign === assigned
      ? droppedText(telling, previous.end, previous.assigned.consumer)
      : telling.t('story.group.assigned');
  telling.once('assigned', assigned, text, { consumer, facts: { partition, generation } });
}
