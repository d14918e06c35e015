import { ascending } from '@/lib/collections';
import type { Environment, EventOf, RunEvent } from '@/lib/core/events/types';
import { Judge } from '@/lib/core/judge/judge';
import type { Counters, Verdict, Warning } from '@/lib/core/judge/types';
import { type Scenario, VERDICT_LISTS } from '@/lib/core/scenario/types';
import { ANOMALIES, type Anomaly, listOn } from './anomalies';
import { ConsumerView } from './consumer';
import { Downtime } from './downtime';
import { GroupView } from './group/group-view';
import { Logs } from './logs';
import { Pace } from './pace';
import { Replicas } from './replicas';
import { Requests } from './requests';
import { Timeline } from './timeline';
import { Totals } from './totals';

/**
 * All that the pictures know of a run: a fold over its events. Playback is a view of the first so many.
 * It is changed in place, and `version` tells when. Another `started` event calls for a new view.
 */
export class RunView {
  readonly judge: Judge;
  readonly environment: Environment;
  readonly requests = new Requests();
  readonly replicas = new Replicas();
  readonly consumer = new ConsumerView();
  readonly totals = new Totals();
  readonly pace = new Pace();
  readonly logs: Logs;
  readonly group: GroupView;
  readonly downtime: Downtime;
  readonly timeline: Timeline;
  version = 0;
  /** The time of the latest event. */
  now = 0;
  /** When the application was done and the faults were lifted. */
  healingSince = Number.POSITIVE_INFINITY;
  settled = false;
  /** It has ended without a verdict. No event tells that, so whoever follows the run does. */
  isCutOff = false;
  /** As `toISOString` gives it, where it is known. Events hold no date, so that a simulated run repeats to the byte. */
  judgedAt: string | undefined;
  private judged: Verdict | undefined;
  private warned: Warning[] | undefined;
  private listSizes = '';

  constructor(started: EventOf<'started'>) {
    this.judge = new Judge(started);
    this.environment = started.environment;
    this.logs = new Logs(started.scenario.topic.partitions);
    this.group = new GroupView(started, this.logs, this.consumer);
    this.downtime = new Downtime(started.scenario.topic, this.replicas);
    this.timeline = new Timeline(this.logs);
    this.timeline.add(started, [], []);
  }

  get scenario(): Scenario {
    return this.judge.scenario;
  }

  /** The bank's, or a service's that has input or has been seen to read. */
  get hasConsumer(): boolean {
    const isReading = this.judge.ownClient?.service?.input || this.group.observed?.hasConsumer;
    return this.scenario.consumer !== undefined || isReading === true;
  }

  get isGrowing(): boolean {
    return !this.settled && !this.isCutOff;
  }

  add(event: RunEvent): void {
    this.judge.add(event);
    const traces = this.requests.add(event);
    const records = this.logs.add(event);
    const cutOff = this.replicas.add(event, records);
    if (event.type === 'batch' && (event.topic === 'input' || this.judge.ownClient)) {
      this.requests.noteAppend(event, records, this.replicas.of(event).leader);
    }
    this.downtime.add(event);
    this.consumer.add(event);
    this.group.add(event, this.timeline.events.length);
    this.timeline.add(event, traces, event.type === 'replica' ? cutOff : records);
    const counters = this.judge.counters();
    this.totals.add(event.t, counters);
    const listSizes = listSizesOf(counters);
    if (listSizes !== this.listSizes || event.type === 'settled') this.judged = undefined;
    this.listSizes = listSizes;
    this.warned = undefined;
    if (event.type === 'healing') this.healingSince = event.t;
    this.settled ||= event.type === 'settled';
    if (this.environment.clock === 'simulated') this.pace.add(this.now, event.t);
    this.now = event.t;
    this.version++;
  }

  /** The judge's verdict. Working it out reads every message, so it is kept until a list grows or shrinks. */
  verdict(): Verdict {
    this.judged ??= this.judge.verdict();
    return this.judged;
  }

  warnings(): Warning[] {
    this.warned ??= this.judge.warnings(this.verdict());
    return this.warned;
  }

  /** The lists that the message is on, the gravest first. */
  anomaliesOf(message: number): Anomaly[] {
    const lists = Object.entries(this.judge.listsOf(message));
    const names = lists.flatMap(([part, own]: [string, string[]]) => own.map((list) => `${part}.${list}`));
    return ANOMALIES.filter((anomaly) => names.includes(anomaly));
  }

  /** The messages that are on any list of the verdict, in rising order. */
  affectedMessages(): number[] {
    return ascending(...this.lists());
  }

  /** The next anomaly, going round. Neighbours that fared alike, such as one batch, count as one. */
  anomalyAfter(message: number): number | undefined {
    const affected = this.affectedMessages();
    const fate = (of: number): string => JSON.stringify(this.judge.listsOf(of));
    return affected.find((next) => next > message && fate(next) !== fate(next - 1)) ?? affected[0];
  }

  /** The message to look at first: the first with the gravest harm, else the first that a fault hit. */
  firstAnomaly(): number | null {
    const lists = [this.judge.torn.missing, ...this.lists()];
    return lists.find((messages) => messages.length > 0)?.[0] ?? this.timeline.firstHit;
  }

  private lists(): number[][] {
    return ANOMALIES.map((anomaly) => listOn(this.verdict(), anomaly) ?? []);
  }
}

function listSizesOf(counters: Counters): string {
  return [
    VERDICT_LISTS.log.map((list) => counters[list]),
    VERDICT_LISTS.output.map((list) => counters.output?.[list]),
    VERDICT_LISTS.ledger.map((list) => counters.ledger?.[list]),
  ].join();
}
