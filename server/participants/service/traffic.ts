import type { EventBody } from '@/lib/core/events/types';
import { LIMITS } from '@/lib/limits';
import type { RunContext } from '@/server/participants/participant';
import type { MessageSource, Sender, WireBatch } from '@/server/proxy/readers/reader';
import { Failures } from './failures';
import type { Identity } from './message-ids';
import { WireOutcomes } from './outcomes';
import { Producers } from './producers';
import { RecordNumbers } from './record-numbers';
import { StoredBatches } from './stored-batches';
import { Topics } from './topics';

export interface TrafficOptions {
  identity: Identity;
  keepPayloads: boolean;
  /** The run has as many messages as it can hold. */
  onFull(): void;
}

/** Turns what a client of the user's sends into a run's events: which message, whose, and with what outcome. */
export class Traffic implements MessageSource {
  readonly numbers: RecordNumbers;
  readonly topics: Topics;
  readonly transactionalIds = new Set<string>();
  firstClientId: string | undefined;
  private readonly outcomes: WireOutcomes;
  private readonly failures: Failures;
  private readonly stored: StoredBatches;
  private readonly producers = new Producers((connection) => this.failures.isClosed(connection));

  constructor(
    private readonly run: RunContext,
    private readonly options: TrafficOptions,
  ) {
    const { faults, settings } = run;
    this.outcomes = new WireOutcomes(run.emit);
    this.numbers = new RecordNumbers(options.identity, options.keepPayloads, (message) =>
      this.failures.isAwaited(message),
    );
    this.failures = new Failures({
      roundTripMs: () => (faults.hasStruck ? 2 * settings.current.network.latencyMs : null),
      failed: (message, failure) => this.numbers.unnamed.failed(message, failure),
      succeeded: (message) => this.numbers.unnamed.succeeded(message),
    });
    this.stored = new StoredBatches((message) => this.outcomes.isAcknowledged(message));
    this.topics = new Topics({ ...run, log: this.stored });
  }

  readonly emit = (event: EventBody): void => {
    this.stored.add(event);
    this.failures.add(event);
    this.outcomes.emit(
      event.type === 'answered'
        ? { ...event, partitions: this.topics.fromFirstOffsets(event.partitions) }
        : event,
    );
  };

  identify(batch: WireBatch, sender: Sender): number[] {
    const { numbers } = this;
    const known = numbers.count;
    this.failures.noteTimeouts();
    for (const message of this.outcomes.fence(sender)) numbers.unnamed.failed(message, 'transaction');
    const messages = numbers.assign(batch, sender);
    this.stored.expect(batch, messages);
    if (known < LIMITS.messages && numbers.count >= LIMITS.messages) this.options.onFull();
    return messages;
  }

  partitionOf(topic: string, partition: number): number {
    return this.topics.partitionOf(topic, partition);
  }

  transactionOf(_producer: number, sender: Sender): number[] {
    return this.outcomes.transactionOf(sender);
  }

  producerOf(sender: Sender, [first]: number[]): number {
    const known = this.producers.count;
    const producer = this.producers.numberOf(sender, this.outcomes.connectionOf(first));
    if (producer > known) this.announce(producer, sender);
    return producer;
  }

  /** Once the proxy has drained, so that nothing more can come. */
  conclude(): void {
    this.outcomes.conclude();
    this.run.emit(this.numbers.unnamed.conclusion());
  }

  private announce(
    producer: number,
    { clientId, producerId, transactionalId, acks, timeoutMs = 0 }: Sender,
  ): void {
    const { settings, emit } = this.run;
    this.firstClientId ??= clientId ?? undefined;
    if (transactionalId) this.transactionalIds.add(transactionalId);
    // Within what a scenario may hold, so that the recording opens again.
    const seen = {
      ...settings.current.producer,
      acks,
      'enable.idempotence': producerId >= 0 && acks === 'all',
      'transactional.id':
        producerId >= 0 && acks === 'all' ? transactionalId?.slice(0, LIMITS.idLength) || null : null,
      ...(timeoutMs > 0 && { 'request.timeout.ms': Math.min(timeoutMs, LIMITS.durationMs) }),
    };
    settings.current = { ...settings.current, producer: seen };
    emit({ type: 'producer-started', producer, settings: seen, reason: producer === 1 ? 'first' : 'change' });
  }
}
