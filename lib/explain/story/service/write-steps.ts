import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { Attempt } from '@/lib/core/view/requests';
import type { Trail } from '@/lib/explain/diagnosis/service/trail';
import { tellClusterEvent } from '../log-steps';
import { identityOf, tellRequestEvent } from '../request-steps';
import { batchFacts, type Telling } from '../telling';
import { tell } from './tell';

function tellWrite(telling: Telling, trail: Trail, attempt: Attempt): void {
  const { t, view } = telling;
  const { batch, trace } = attempt;
  const { name, topic = 'input' } = view.judge.ownClient?.partitions[batch.partition] ?? {};
  const writes = topic === 'other' ? [] : trail.writesTo(topic);
  const earlier = writes[writes.indexOf(attempt) - 1];
  const { acks } = trace.sent;
  const identity = t(`story.identity.${identityOf(batch, earlier?.batch)}`);
  const facts = { partition: name, acks: acks === 'all' ? undefined : acks, ...batchFacts(batch) };
  tell(telling, earlier ? 'writtenAgain' : 'written', trace.sent, { identity }, { facts });
  telling.latest = attempt;
}

function tellFeeding(telling: Telling, event: EventOf<'batch'>): void {
  const facts = { offset: event.offset + event.messages.indexOf(telling.message) };
  tell(telling, 'fed', event, {}, { facts, routine: true });
}

/** What is written of the message: by acklab to the input, and by the service to a topic that is judged. */
export function tellWriteEvent(telling: Telling, trail: Trail, event: RunEvent): void {
  const { view, t } = telling;
  const trace = 'request' in event ? view.requests.get(event.request ?? 0) : undefined;
  const attempt = trace && telling.attemptIn(trace);
  if (trace?.sent.api === 'produce' && !attempt) return;
  // The signal's step tells why the request or its answer got no further.
  const isCutByCrash =
    event.type === 'dropped' &&
    trace?.faults.every(({ kind }) => kind.startsWith('crash-') && kind !== 'crash-leader') &&
    trail.stops.some(
      (stop) => view.timeline.precedes(trace.sent, stop) && view.timeline.precedes(stop, event),
    );
  if (isCutByCrash) return;
  if (event.type === 'request' && attempt) tellWrite(telling, trail, attempt);
  else if (
    event.type === 'batch' &&
    event.topic === 'input' &&
    view.judge.ownClient?.service?.input &&
    trail.writesTo('input').length === 0
  )
    tellFeeding(telling, event);
  else if (event.type === 'outage' && event.active) telling.add('outage', event, t('story.text.outage'));
  else if (event.type === 'delivered' && attempt && event.error === null) {
    if (attempt.records.some(({ cut }) => cut)) tell(telling, 'acknowledged', event);
  } else {
    tellRequestEvent(telling, event);
    tellClusterEvent(telling, event);
  }
}
