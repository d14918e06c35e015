import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { Trail } from '@/lib/explain/diagnosis/service/trail';
import type { Telling } from '../telling';
import { tellDeliveries } from './read-steps';
import { tell } from './tell';
import { tellWriteEvent } from './write-steps';

function askedText({ t }: Telling, { after }: EventOf<'ledger-read'>): string {
  return after ? t('service.asked.after', { instance: String(after) }) : t('service.asked.meanwhile');
}

/** `--booked` is asked now and then, so it tells what was booked by then, and not when or by whom. */
function tellLedger(telling: Telling, { deliveries }: Trail): void {
  const { view, message } = telling;
  const timesIn = (messages: number[]): number => messages.filter((one) => one === message).length;
  let count = 0;
  for (const event of view.timeline.surroundings('ledger-read')) {
    const change = timesIn(event.messages) - timesIn(event.gone);
    count += change;
    const hadIt = deliveries.some(({ instance }) => instance === event.after);
    if (change === 0 && !(hadIt && count === 0)) continue;
    const tone = count > 1 ? 'duplicated' : count === 0 && telling.isOn('ledger.lost') ? 'lost' : undefined;
    tell(
      telling,
      count > 0 ? 'booked' : 'unbooked',
      event,
      { count, when: askedText(telling, event) },
      { tone },
    );
  }
}

/** What befell the instances that had the message, while its fate was open. */
function tellInstances(telling: Telling, { deliveries, stops }: Trail): void {
  const { timeline } = telling.view;
  const events = telling.steps
    .map(({ event }) => event)
    .sort((a, b) => timeline.indexOf(a) - timeline.indexOf(b));
  const isLost = telling.isPassedOver || telling.isOn('log.lost');
  const isOpenAt = (event: RunEvent): boolean => isLost || timeline.precedes(event, events.at(-1));
  // No event says which instance wrote, so for a message that nobody fetched, each counts.
  const holds = (event: RunEvent & { instance: number }): boolean =>
    deliveries.length > 0
      ? deliveries.some(
          ({ instance, fetched }) => instance === event.instance && timeline.precedes(fetched, event),
        )
      : events.length === 0 || timeline.precedes(events[0], event);
  const freezes = timeline
    .surroundings('instance-signalled')
    .filter(({ signal }) => /STOP|CONT/.test(signal));
  for (const event of [...stops, ...freezes]) {
    const wokeWithIt =
      event.type === 'instance-signalled' && event.signal === 'SIGCONT' && deliveries.length > 1;
    if (!holds(event) || !(isOpenAt(event) || wokeWithIt)) continue;
    if (event.type === 'instance-signalled') tell(telling, event.signal, event, event);
    else
      tell(telling, 'exited', event, event, {
        facts: event.signal ? { signal: event.signal } : { status: event.status },
      });
  }
  if (deliveries.length > 0) return;
  for (const event of timeline.surroundings('instance-started'))
    if (event.instance > 1 && holds(event) && isOpenAt(event)) tell(telling, 'restarted', event, event);
}

/** The story of a message in a service, whose code acklab cannot look into. Each step is something that was seen. */
export function tellService(telling: Telling): void {
  const { view, message, evidence } = telling;
  const trail = new Trail(evidence);
  const isUnsent = telling.isOn('log.lost') && evidence.attempts.length === 0;
  const events = isUnsent
    ? view.timeline.surroundings('outage')
    : view.timeline.around([message], telling.isOn('log.lost') || telling.isOn('output.lost'));
  for (const event of events) tellWriteEvent(telling, trail, event);
  tellDeliveries(telling, trail);
  tellLedger(telling, trail);
  tellInstances(telling, trail);
  if (!telling.isOn('log.lost')) return;
  for (const event of evidence.all('accepted'))
    tell(telling, isUnsent ? 'neverSent' : 'accepted', event, {}, { tone: 'lost' });
}
