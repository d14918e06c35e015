import type { EventOf, RunEvent } from '@/lib/events/types';
import type { Warning, WarningCode } from '@/lib/judge/types';
import { MAX_BACKOFF_MS } from '@/lib/kafka/backoff';
import { settingsAt } from '@/lib/scenario/changes';
import { needsActor } from '@/lib/scenario/rules';
import type { Fault, FaultKind, Scenario, Settings } from '@/lib/scenario/types';
import type { RunView } from '@/lib/view/run-view';
import { type Anomaly, anomaliesOf } from './anomaly';

/** Errors after which KafkaJS sends again, and which pass. */
const PASSING_ERRORS = [
  'NOT_LEADER_OR_FOLLOWER',
  'LEADER_NOT_AVAILABLE',
  'REQUEST_TIMED_OUT',
  'NETWORK_EXCEPTION',
  'NOT_ENOUGH_REPLICAS',
  'NOT_ENOUGH_REPLICAS_AFTER_APPEND',
  'KAFKA_STORAGE_ERROR',
];
/** Apache Kafka needs seconds where the embedded cluster needs a fraction of one. */
const ELECTION_MS = 3000;
/** A fault by chance counts as outlasted when it is this unlikely to hit every attempt. */
const NEGLIGIBLE = 1e-6;

/** How many attempts in a row the fault can cost one send, apart from those spent waiting. */
function attemptsCost(fault: Fault): number {
  if ('error' in fault && !PASSING_ERRORS.includes(fault.error)) return Number.POSITIVE_INFINITY;
  const { probability = 1, times = Number.POSITIVE_INFINITY } = fault;
  return probability === 1 ? times : Math.min(times, Math.ceil(Math.log(NEGLIGIBLE) / Math.log(probability)));
}

/** For how long the fault can keep a partition from taking a write. */
function downtimeMs(fault: Fault): number {
  if (fault.kind === 'crash-leader') return ELECTION_MS;
  return 'ms' in fault ? (fault.ms ?? 0) : 0;
}

/** What a settled run shows about one message, in the terms in which a remedy is chosen. */
export class Evidence {
  readonly scenario: Scenario;
  readonly settings: Settings;
  readonly firstOfUnit: number;
  private readonly events: RunEvent[];
  private readonly warnings: Warning[];

  constructor(
    readonly view: RunView,
    readonly message: number,
  ) {
    this.scenario = view.scenario;
    this.events = view.timeline.of(message);
    this.firstOfUnit = this.all('unit-begun')[0]?.first ?? message;
    this.settings = settingsAt(this.scenario, this.firstOfUnit);
    this.warnings = view.judge.warnings(view.verdict());
  }

  all<Type extends RunEvent['type']>(type: Type): EventOf<Type>[] {
    return this.events.filter((event): event is EventOf<Type> => event.type === type);
  }

  isOn(anomaly: Anomaly): boolean {
    return anomaliesOf(this.view, this.message).includes(anomaly);
  }

  warned(...codes: WarningCode[]): boolean {
    return this.warnings.some(
      ({ code, messages }) => codes.includes(code) && messages.includes(this.message),
    );
  }

  plans(...kinds: FaultKind[]): boolean {
    return this.scenario.faults.some(({ kind }) => kinds.includes(kind));
  }

  /** The faults that can meet this message's sends: its own, those by chance, and those whose effect lasts. */
  get faultsOnSends(): Fault[] {
    const { last = this.message } = this.all('unit-begun')[0] ?? {};
    const overlapping = !this.settings.application.awaitEachSend;
    return this.scenario.faults.filter(
      ({ kind, message }) =>
        !needsActor({ kind }) && (message === undefined || overlapping || message <= last),
    );
  }

  /** Whether the plan leaves too few brokers for acks=all until the run ends. */
  get staysUnavailable(): boolean {
    const { topic } = this.scenario;
    const faults = this.faultsOnSends;
    const crashes = faults.reduce(
      (sum, fault) => sum + (fault.kind === 'crash-leader' ? attemptsCost(fault) : 0),
      0,
    );
    const stops = faults.filter((fault) => fault.kind === 'stop-followers');
    // A transaction also needs its coordinator, which stopped brokers can take with them.
    const transactional = this.settings.producer['transactional.id'] !== null;
    if (stops.length > 0 && (crashes > 0 || transactional)) return true;
    const left = stops.some(({ ms }) => ms === undefined) ? 1 : topic['replication.factor'] - crashes;
    return left < Math.min(topic['min.insync.replicas'], topic['replication.factor']);
  }

  /** Enough retries to outlast the plan, or infinity. */
  get retriesNeeded(): number {
    if (this.staysUnavailable) return Number.POSITIVE_INFINITY;
    const faults = this.faultsOnSends;
    let retries = faults.reduce((sum, fault) => sum + attemptsCost(fault), 0);
    let waitMs = faults.reduce((sum, fault) => sum + downtimeMs(fault), 0);
    let backoffMs = Math.max(1, this.settings.producer['retry.backoff.ms']);
    for (; waitMs > 0; retries++) {
      waitMs -= Math.min(backoffMs, MAX_BACKOFF_MS);
      backoffMs *= 2;
    }
    return retries;
  }

  /** Whether a send ended in an error anywhere in the run. */
  get anySendFailed(): boolean {
    return this.view.timeline.events.some((event) => event.type === 'told' && event.outcome === 'error');
  }
}
