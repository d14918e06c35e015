import { JAVA } from '@/lib/core/clients/java';
import { profileOf } from '@/lib/core/clients/profile';
import type { Symptom } from '@/lib/core/clients/types';
import type { FaultKind } from '@/lib/core/faults/catalogue';
import { hitsConsumer, hitsProcess, needsAck } from '@/lib/core/faults/obstacles';
import { CONNECT_PATIENCE_MS, MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import { settingsAt } from '@/lib/core/scenario/changes';
import { deadlineMs } from '@/lib/core/scenario/client-rules';
import { PRESETS } from '@/lib/core/scenario/presets';
import type { ApplicationSettings, Fault, ProducerSettings, Scenario } from '@/lib/core/scenario/types';
import type { Anomaly } from '@/lib/core/view/anomalies';
import { PASSING_ERRORS } from '@/lib/explain/diagnosis/causes';
import type { Evidence } from '@/lib/explain/diagnosis/evidence';
import { LIMITS } from '@/lib/limits';

const USUAL_RETRIES = PRESETS['at-least-once'].retries;
const MOST_RETRIES = 100;
/** Apache Kafka needs seconds where the embedded cluster needs a fraction of one. */
const ELECTION_MS = 3000;
/** Waits between attempts double, so a client may come back this many times later than its brokers. */
const RECONNECT_SLACK = 3;
/** A fault by chance counts as outlasted when it is this unlikely to hit every attempt. */
const NEGLIGIBLE = 1e-6;

/** How many attempts in a row the fault can cost one send, apart from those spent waiting. */
function attemptsCost({ probability = 1, times = Number.POSITIVE_INFINITY }: Fault): number {
  return probability === 1 ? times : Math.min(times, Math.ceil(Math.log(NEGLIGIBLE) / Math.log(probability)));
}

/** For how long the fault can keep a partition from taking a write. */
function downtimeMs(fault: Fault): number {
  if (fault.kind === 'crash-leader') return ELECTION_MS;
  return 'ms' in fault ? (fault.ms ?? 0) : 0;
}

function sum(faults: Fault[], measure: (fault: Fault) => number): number {
  return faults.reduce((total, fault) => total + measure(fault), 0);
}

/** What a client's requests give away of its settings. Its retries they do not, so no cure raises them in passing. */
function seenOnTheWire({ attempts }: Evidence): Partial<ProducerSettings> {
  const last = attempts.at(-1);
  return {
    acks: last?.trace.sent.acks ?? 'all',
    'enable.idempotence': (last?.batch.producerId ?? -1) >= 0,
    'transactional.id': last?.batch.transactional ? PRESETS.transactional['transactional.id'] : null,
    retries: Number.POSITIVE_INFINITY,
  };
}

/**
 * What one message would meet in another run with the same faults. The plan may size a cure or rule it out,
 * since more retries meet more of it; the reason for a cure is always the diagnosis.
 */
export class Rerun {
  /** Whether the applications are acklab's, so that their settings can be changed. */
  readonly isBank: boolean;
  readonly scenario: Scenario;
  readonly unit: { first: number; last: number };
  /** These two as the message was sent. */
  readonly producer: ProducerSettings;
  readonly application: ApplicationSettings;

  constructor(
    readonly evidence: Evidence,
    readonly anomaly: Anomaly,
  ) {
    const { view, message } = evidence;
    this.isBank = !view.judge.ownClient;
    this.scenario = view.scenario;
    this.unit = evidence.all('unit-begun')[0] ?? { first: message, last: message };
    const { producer, application } = settingsAt(this.scenario, this.unit.first);
    this.producer = this.isBank ? producer : { ...producer, ...seenOnTheWire(evidence) };
    this.application = application;
  }

  /** Whether the bank's client has this defect, so that a cure must steer clear of it. */
  mustAvoid(...symptoms: Symptom[]): boolean {
    const { defects } = profileOf(this.evidence.view.environment);
    return this.isBank && defects.some(({ symptom }) => symptoms.includes(symptom));
  }

  /** The faults that fired, and those that lacked only the ack which a cure asks for. */
  get faults(): Fault[] {
    const fired = new Set(this.evidence.view.timeline.firings.map(({ fault }) => fault));
    return this.scenario.faults.filter(
      (fault, index) => fired.has(index) || (this.producer.acks === 0 && needsAck(fault)),
    );
  }

  meets(...kinds: FaultKind[]): boolean {
    return this.faults.some(({ kind }) => kinds.includes(kind));
  }

  get anySendFailed(): boolean {
    return this.evidence.view.timeline.events.some(
      (event) => event.type === 'told' && event.outcome === 'error',
    );
  }

  /** The planned faults that can meet this message's sends: its own, those by chance, and those whose effect lasts. */
  get faultsOnSends(): Fault[] {
    const reaches = ({ message = 0 }: Fault): boolean =>
      !this.application.awaitEachSend || message <= this.unit.last;
    return this.scenario.faults.filter(
      (fault) => !hitsProcess(fault) && !hitsConsumer(fault) && reaches(fault),
    );
  }

  /** Enough retries to outlast the plan, or infinity. */
  get retriesNeeded(): number {
    const faults = this.faultsOnSends;
    if (this.staysUnavailable || faults.some((fault) => this.defeatsRetries(fault)))
      return Number.POSITIVE_INFINITY;
    let retries = sum(faults, attemptsCost);
    let backoffMs = Math.max(1, this.producer['retry.backoff.ms']);
    for (let waitMs = sum(faults, downtimeMs); waitMs > 0; retries++) {
      waitMs -= Math.min(backoffMs, MAX_BACKOFF_MS);
      backoffMs *= 2;
    }
    return retries;
  }

  get canOutlast(): boolean {
    return this.retriesNeeded <= MOST_RETRIES;
  }

  /** The present number where it will do. */
  get enoughRetries(): number {
    const { retries } = this.producer;
    const needed = this.retriesNeeded;
    if (needed <= retries && retries > 0) return retries;
    return Math.max(USUAL_RETRIES, retries, this.canOutlast ? needed : 0);
  }

  /** For a client with a deadline that the plan may outlast: Java's default, or more where the plan needs it. */
  get laterDeadlineMs(): number | undefined {
    const deadline = deadlineMs(this.scenario.client, this.producer);
    const neededMs =
      RECONNECT_SLACK * (sum(this.faultsOnSends, downtimeMs) + MAX_BACKOFF_MS * this.retriesNeeded);
    if (!this.isBank || !this.canOutlast || deadline >= neededMs) return undefined;
    return Math.min(LIMITS.durationMs, Math.max(Number(JAVA.defaults['delivery.timeout.ms']), neededMs));
  }

  /** KafkaJS's attempts to reconnect are limited apart from its retries. */
  private defeatsRetries(fault: Fault): boolean {
    if ((fault.message ?? this.unit.first) < this.unit.first) return false;
    if (fault.kind === 'outage')
      return this.isBank && this.scenario.client === 'kafkajs' && fault.ms > CONNECT_PATIENCE_MS;
    return 'error' in fault && !PASSING_ERRORS.includes(fault.error);
  }

  /** Whether the plan leaves too few brokers for acks=all until the run ends. */
  private get staysUnavailable(): boolean {
    const { 'replication.factor': replicas, 'min.insync.replicas': minimum } = this.scenario.topic;
    const faults = this.faultsOnSends;
    const crashes = sum(faults, (fault) => (fault.kind === 'crash-leader' ? attemptsCost(fault) : 0));
    const stops = faults.filter((fault) => fault.kind === 'stop-followers');
    // A transaction also needs its coordinator, which needs two brokers.
    if (this.producer['transactional.id'] !== null && (stops.length > 0 || crashes > 1)) return true;
    if (stops.length > 0 && crashes > 0) return true;
    const left = stops.some(({ ms }) => ms === undefined) ? 1 : replicas - crashes;
    return left < Math.min(minimum, replicas);
  }
}
