import type { EventOf, RunEvent, TopicRole } from '@/lib/core/events/types';
import { isCopy } from '@/lib/core/view/logs';
import type { Attempt } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import type { Evidence } from '../evidence';
import type { Commit } from '../group/commits';
import { groupHistoryOf } from '../group/history';
import type { Tenure } from '../group/tenures';
import { instanceOf, type Stop, stopsOf } from './instances';

/** One time that a Fetch answer brought the message to an instance. Whether its code got it, nothing shows. */
export interface Delivery {
  fetched: EventOf<'fetched'>;
  instance: number;
  offset: number;
  tenure: Tenure | undefined;
  /** Its consumer's commits beyond the record, up to the one that it heard succeed. */
  commits: Commit[];
}

function deliveriesOf(view: RunView, message: number): Delivery[] {
  const { commits, tenures } = groupHistoryOf(view);
  const deliveries: Delivery[] = [];
  for (const event of view.timeline.of(message, 'fetched', 'commit-sent')) {
    if (event.type === 'commit-sent') {
      const commit = commits.get(event.commit);
      if (commit)
        deliveries.findLast(({ fetched }) => fetched.consumer === event.consumer)?.commits.push(commit);
      continue;
    }
    const tenure = tenures
      .on(event.partition)
      .findLast(
        ({ assigned }) => assigned.consumer === event.consumer && view.timeline.precedes(assigned, event),
      );
    deliveries.push({
      fetched: event,
      instance: instanceOf(view, event.consumer),
      offset: event.offset + event.messages.indexOf(message),
      tenure,
      commits: [],
    });
  }
  return deliveries;
}

/** What the wire and the signals show of one message's way through a service. */
export class Trail {
  readonly view: RunView;
  readonly deliveries: Delivery[];
  readonly stops: Stop[];

  constructor(readonly evidence: Evidence) {
    this.view = evidence.view;
    this.deliveries = deliveriesOf(evidence.view, evidence.message);
    this.stops = stopsOf(evidence.view);
  }

  /** The first delivery after which the group counted the message as done. */
  get committed(): { delivery: Delivery; commit: Commit; stop: Stop | undefined } | undefined {
    for (const delivery of this.deliveries) {
      const commit = delivery.commits.find(({ stored }) => stored);
      if (commit)
        return { delivery, commit, stop: this.stops.find((one) => one.instance === delivery.instance) };
    }
    return undefined;
  }

  /** The first hold on its partition that began after this event. */
  holdAfter(event: RunEvent): Tenure | undefined {
    const partition = this.evidence.records.find(isCopy)?.event.partition ?? -1;
    return groupHistoryOf(this.view)
      .tenures.on(partition)
      .find(({ assigned }) => this.view.timeline.precedes(event, assigned));
  }

  /** A hold that began while its partition had the record and no committed offset, and never got it. */
  get startAtLatest(): Tenure | undefined {
    const { timeline } = this.view;
    const record = this.evidence.records.find(isCopy);
    const hold = record && this.holdAfter(this.deliveries.at(-1)?.fetched ?? record.event);
    if (!hold || this.committed) return undefined;
    const firstCommit = timeline.events.find(
      (event) => event.type === 'group-offset' && event.partition === record.event.partition,
    );
    return timeline.precedes(hold.assigned, firstCommit) ? hold : undefined;
  }

  writesTo(topic: TopicRole): Attempt[] {
    const { ownClient } = this.view.judge;
    return this.evidence.attempts.filter(({ batch }) => ownClient?.roleOf(batch.partition) === topic);
  }

  /** The writes that left a copy, in the order in which they were sent. */
  copiesIn(topic: TopicRole): Attempt[] {
    return this.writesTo(topic).filter(({ records }) => records.some(isCopy));
  }

  liesBetween(event: RunEvent, first: Attempt, second: Attempt): boolean {
    const { timeline } = this.view;
    return timeline.precedes(first.trace.sent, event) && timeline.precedes(event, second.trace.sent);
  }
}
