import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { WarningCode } from '@/lib/core/judge/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { isCopy, type LogRecord } from '@/lib/core/view/logs';
import { attemptOutcome } from '@/lib/core/view/outcomes';
import type { Attempt, Trace } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { groupHistoryOf } from './group/history';
import {
  isBookedAgain,
  type Reading,
  type Repeat,
  readingsOf,
  repeatAfter,
  storedCommitOf,
} from './group/readings';
import type { Tenure } from './group/tenures';

const isKill = ({ state }: EventOf<'broker'>): boolean => state === 'killed';

/** What a run's events show about one message. It never reads the plan: a fault that did not fire explains nothing. */
export class Evidence {
  private knownReadings: Reading[] | undefined;

  constructor(
    readonly view: RunView,
    readonly message: number,
  ) {}

  all<Type extends RunEvent['type']>(...types: Type[]): EventOf<Type>[] {
    return this.view.timeline.of(this.message, ...types);
  }

  warned(code: WarningCode): boolean {
    return this.view
      .warnings()
      .some((warning) => warning.code === code && warning.messages.includes(this.message));
  }

  get attempts(): readonly Attempt[] {
    return this.view.requests.attemptsOf(this.message);
  }

  get records(): readonly LogRecord[] {
    return this.view.logs.recordsOf('input', this.message);
  }

  /** Why the application sent it anew, if its copies in the log come from more than one of the application's tries. */
  get repeat(): EventOf<'unit-begun'>['again'] {
    const events = this.all('unit-begun', 'request');
    const tries = this.records.filter(isCopy).flatMap((record) => {
      const sent = this.view.requests.writerOf(record)?.trace.sent;
      const before = sent ? events.slice(0, events.indexOf(sent)) : [];
      const begun = before.filter((event) => event.type === 'unit-begun');
      return begun.findLast(({ producer }) => producer === sent?.producer) ?? [];
    });
    return new Set(tries).size > 1 ? tries.findLast(({ again }) => again)?.again : undefined;
  }

  /** The end of the very broker that this attempt had reached, if what it may have written did not outlive that. */
  fatalCrash(attempt: Attempt): EventOf<'broker'> | undefined {
    const { sent, forwarded } = attempt.trace;
    const outcome = attemptOutcome(this.view, attempt);
    const leftNothing = outcome === 'stored' || outcome === 'unknown';
    const isGone = attempt.records.length > 0 ? attempt.records.every(({ cut }) => cut) : leftNothing;
    if (!forwarded || !isGone) return undefined;
    const { timeline, logs } = this.view;
    const events = timeline.around([this.message], true);
    const changes = events
      .slice(events.indexOf(sent))
      .filter((event) => event.type === 'broker')
      .filter(({ broker }) => broker === sent.broker);
    // A leader that shuts down hands over all it has, unless no follower is there to take it.
    const [record] = attempt.records;
    const cut = record && logs.of(record.event).cuts.find(({ records }) => records.includes(record))?.event;
    // A real cluster never shows a record that stayed above the high watermark.
    const before =
      cut || outcome === 'stored' ? changes.filter((change) => timeline.precedes(change, cut)) : [];
    const lastStop = before.some(isKill) ? undefined : before.findLast(({ state }) => state === 'stopped');
    return lastStop ?? changes.find(isKill);
  }

  /** With acks=0 a broker says no by closing the connection, unless the client was quicker to close it. */
  wasRefusedUnheard({ trace: { sent, forwarded }, batch, records }: Attempt): boolean {
    if (sent.acks !== 0 || !forwarded || records.length > 0) return false;
    const { timeline } = this.view;
    const isRefusal = (event: RunEvent): boolean =>
      (event.type === 'connection-closed' && event.connection === sent.connection && event.by === 'broker') ||
      (event.type === 'broker' && event.broker === sent.broker && event.state === 'stopped');
    const wasLeader = this.leadershipAt(batch.partition, forwarded.t)?.leader === sent.broker;
    return !wasLeader || timeline.events.slice(timeline.indexOf(sent)).some(isRefusal);
  }

  /** Who led the partition at that moment, and who was in sync. */
  leadershipAt(partition: number, time: number): EventOf<'leadership'> | undefined {
    const topic = this.view.judge.ownClient?.roleOf(partition) ?? 'input';
    return this.view.timeline
      .surroundings('leadership')
      .findLast((event) => event.t <= time && event.topic === topic && event.partition === partition);
  }

  /** Whether it died with a leader that had no follower in sync. */
  get diedWithLoneLeader(): boolean {
    return this.attempts.some((attempt) => {
      const { batch, trace } = attempt;
      return (
        this.fatalCrash(attempt) &&
        this.leadershipAt(batch.partition, trace.forwarded?.t ?? 0)?.isr.length === 1
      );
    });
  }

  /** The last requests of its unit that did not end in success. An error is the unit's, whichever message met it. */
  get failedRequests(): Trace[] {
    const { requests } = this.view;
    const unit = this.all('unit-begun').at(-1);
    if (!unit) return [];
    const isOwn = ({ producer }: EventOf<'request'>): boolean => producer === unit.producer;
    const ending = this.all('request').findLast((request) => request.api === 'end-txn' && isOwn(request));
    const writes = range(unit.first, unit.last).map(
      (message) => requests.attemptsOf(message).findLast(({ trace }) => isOwn(trace.sent))?.trace,
    );
    return [...new Set([...writes, ending && requests.get(ending.request)])].flatMap((trace) =>
      trace && (trace.timedOut || trace.delivered?.error !== null) ? trace : [],
    );
  }

  get readings(): Reading[] {
    this.knownReadings ??= this.view.scenario.consumer ? readingsOf(this.view, this.message) : [];
    return this.knownReadings;
  }

  /** Why a record of it was read again, after the first reading that left its trace on this list. */
  rereading(anomaly: Anomaly): Repeat | undefined {
    const repeated = this.readings.filter(({ next }) => next);
    const isAtomic = anomaly === 'output.duplicated' && this.view.scenario.consumer?.commit === 'transaction';
    const first = repeated.find(isAtomic ? storedCommitOf : isBookedAgain);
    // A process whose client gave up does not book again, but may write again.
    const isOneRecord = repeated.length === this.readings.length - 1;
    const reading =
      first ?? (anomaly === 'output.duplicated' && !isAtomic && isOneRecord ? repeated[0] : undefined);
    return reading && repeatAfter(this.view, reading);
  }

  /** With `latest`: the hold on its partition that began behind it. */
  get startAtLatest(): { tenure: Tenure; partition: number } | undefined {
    const { view } = this;
    const record = this.records.find(isCopy);
    if (!record || view.scenario.consumer?.['auto.offset.reset'] !== 'latest') return undefined;
    const { partition } = record.event;
    const tenure = groupHistoryOf(view).firstBehind(partition, record.offset, this.readings.at(-1)?.tenure);
    return tenure && { tenure, partition };
  }

  /** When the application last learnt of it. */
  get toldAt(): number {
    return this.all('told').at(-1)?.t ?? this.view.now;
  }

  get brokersDown(): number {
    const { toldAt } = this;
    const changes = this.view.timeline.surroundings('broker').filter(({ t }) => t <= toldAt);
    const states = new Map(changes.map(({ broker, state }) => [broker, state]));
    return [...states.values()].filter((state) => state !== 'running').length;
  }
}
