import type { EventOf, RunEvent, SentBatch } from '@/lib/core/events/types';
import type { Anomaly, Harm } from '@/lib/core/view/anomalies';
import type { Attempt, Trace } from '@/lib/core/view/requests';
import type { RunView } from '@/lib/core/view/run-view';
import { Evidence } from '@/lib/explain/diagnosis/evidence';
import type { Messages, Translator } from '@/lib/i18n';

export type ServiceStepKind = keyof Messages['service']['step'];
export type StepKind = keyof Messages['story']['step'] | `service.${ServiceStepKind}`;

/** Values from the wire under Kafka's own names, which no language translates. Null: the request has none. */
export type Facts = Record<string, string | number | null | undefined>;

export interface Step {
  kind: StepKind;
  /** One of the view's own objects. */
  event: RunEvent;
  text: string;
  /** Only a service's step brings its own. */
  title?: string;
  tone?: Harm | 'deduplicated';
  facts?: Facts;
  /** The process of the group that it is about. Its title then names that member. */
  consumer?: number;
  /** Nothing about it needs explaining, so where room is short its title will do. */
  routine?: boolean;
}

export type Details = Omit<Step, 'kind' | 'event' | 'text'>;

/** One try of the application, with the attempts that its client made for it. */
export interface Send {
  begun: EventOf<'unit-begun'>;
  attempts: Attempt[];
}

/** One message's story while its events are being read in order. */
export class Telling {
  readonly evidence: Evidence;
  readonly steps: Step[] = [];
  /** The application's sends of the message, oldest first. */
  readonly sends: Send[] = [];
  /** The send whose outcome the application does not know yet. */
  pending: Send | undefined;
  /** The latest attempt of any send. */
  latest: Attempt | undefined;
  readonly toldAsStored = new Set<Attempt>();

  constructor(
    readonly view: RunView,
    readonly message: number,
    readonly t: Translator,
  ) {
    this.evidence = new Evidence(view, message);
  }

  add(kind: StepKind, event: RunEvent, text: string, more: Details = {}): void {
    this.steps.push({ kind, event, text, ...more, facts: this.withOwnOffsets(event, more.facts) });
  }

  /** For an event that several readings of the message may lead to. */
  once(kind: StepKind, event: RunEvent, text: string, more?: Details): void {
    if (!this.steps.some((step) => step.kind === kind && step.event === event))
      this.add(kind, event, text, more);
  }

  /** A user's topic may have held records before, and events count from where it ended. */
  private withOwnOffsets(event: RunEvent, facts: Facts | undefined): Facts | undefined {
    const partition = 'partition' in event ? event.partition : this.latest?.batch.partition;
    const firstOffset = this.view.judge.ownClient?.partitions[partition ?? -1]?.firstOffset ?? 0;
    return typeof facts?.offset === 'number' ? { ...facts, offset: firstOffset + facts.offset } : facts;
  }

  last(...kinds: StepKind[]): Step | undefined {
    return this.steps.findLast(({ kind }) => kinds.includes(kind));
  }

  isOn(anomaly: Anomaly): boolean {
    return this.view.anomaliesOf(this.message).includes(anomaly);
  }

  /** Whether the log has it, and the consumer has left its work on it undone for good. */
  get isPassedOver(): boolean {
    return (this.isOn('ledger.lost') || this.isOn('output.lost')) && !this.isOn('log.lost');
  }

  attemptIn(trace: Trace): Attempt | undefined {
    const { ownClient } = this.view.judge;
    return trace.attempts.find(
      ({ batch }) => batch.messages.includes(this.message) && ownClient?.roleOf(batch.partition) !== 'other',
    );
  }
}

export function batchFacts({ producerId, epoch, sequence }: SentBatch): Facts {
  return producerId < 0
    ? { 'producer id': null, sequence: null }
    : { 'producer id': producerId, epoch, sequence };
}
