import { ascending } from '@/lib/collections';
import type { AdoptedRole, EventBody } from '@/lib/core/events/types';
import { LIMITS } from '@/lib/limits';
import type { RunContext } from '@/server/participants/participant';
import type { MessageSource, Origin, Sender, WireBatch } from '@/server/proxy/readers/reader';
import type { BatchHeader, KafkaRecord } from '@/server/wire/record-batch';
import { DerivedRecords } from './derived-records';
import { Failures } from './failures';
import type { Identity } from './message-ids';
import { WireOutcomes } from './outcomes';
import { Producers } from './producers';
import { RecordNumbers } from './record-numbers';
import { StoredBatches } from './stored-batches';
import { Topics } from './topics';

export interface TrafficOptions {
  identity: Identity;
  /** Where acklab writes the input, and that has its id elsewhere. */
  inputIdentity?: Identity;
  keepPayloads: boolean;
  roleOf(topic: string): AdoptedRole;
  onTransaction(id: string, origin: Origin): void;
  /** The run has as many messages as it can hold. */
  onFull(): void;
}

type Sequenced = Pick<BatchHeader, 'producerId' | 'baseSequence'>;

function keyOf({ producerId, baseSequence }: Sequenced, partition: number): string {
  return `${producerId} ${partition} ${baseSequence}`;
}

/** Turns what a client of the user's sends into a run's events: which message, whose, and with what outcome. */
export class Traffic implements MessageSource {
  readonly numbers: RecordNumbers;
  readonly derived: DerivedRecords;
  readonly topics: Topics;
  readonly transactionalIds = new Set<string>();
  firstClientId: string | undefined;
  private readonly outcomes: WireOutcomes;
  private readonly failures: Failures;
  private readonly stored: StoredBatches;
  /** The messages of each batch that acklab has written itself. */
  private readonly own = new Map<string, number[]>();
  private readonly producers = new Producers((connection) => this.failures.isClosed(connection));

  constructor(
    private readonly run: RunContext,
    private readonly options: TrafficOptions,
  ) {
    const { faults, settings } = run;
    this.outcomes = new WireOutcomes(run.emit);
    this.numbers = new RecordNumbers(
      options.inputIdentity ?? options.identity,
      options.keepPayloads,
      (message) => this.failures.isAwaited(message),
    );
    this.derived = new DerivedRecords(options.identity, this.numbers);
    this.failures = new Failures({
      roundTripMs: () => (faults.hasStruck ? 2 * settings.current.network.latencyMs : null),
      failed: (message, failure) => this.numbers.unnamed.failed(message, failure),
      succeeded: (message) => this.numbers.unnamed.succeeded(message),
    });
    this.stored = new StoredBatches((message) => this.outcomes.isAcknowledged(message));
    const read: StoredBatches['read'] = (records, header, partition) =>
      this.own.get(keyOf(header, partition)) ?? this.stored.read(records, header, partition);
    this.topics = new Topics({ ...run, roleOf: options.roleOf, log: { read, recall: this.stored.recall } });
  }

  readonly emit = (event: EventBody): void => {
    const told =
      event.type === 'answered'
        ? { ...event, partitions: this.topics.fromFirstOffsets(event.partitions) }
        : event;
    const [own, derived] = this.byRole(told);
    this.stored.add(event);
    this.failures.add(own);
    this.derived.add(derived);
    this.outcomes.emit(own, told);
  };

  expectOwn(header: Sequenced, partition: number, messages: number[]): void {
    this.own.set(keyOf(header, partition), messages);
  }

  /** The message at each offset of a batch that a consumer gets. Empty if it is not the run's. */
  storedAs(records: KafkaRecord[], header: BatchHeader, partition: number): number[] {
    return this.own.get(keyOf(header, partition)) ?? this.stored.peek(records, header, partition);
  }

  noteTransaction(id: string, origin: Origin): void {
    this.transactionalIds.add(id);
    this.options.onTransaction(id, origin);
  }

  identify(batch: WireBatch, sender: Sender): number[] {
    const { numbers } = this;
    const known = numbers.count;
    this.failures.noteTimeouts();
    for (const message of this.outcomes.fence(sender)) numbers.unnamed.failed(message, 'transaction');
    const role = this.topics.roles[batch.partition] ?? 'input';
    const messages = role === 'input' ? numbers.assign(batch, sender) : this.derived.messagesIn(batch, role);
    if (role !== 'other') this.stored.expect(batch, messages);
    if (known < LIMITS.messages && numbers.count >= LIMITS.messages) this.options.onFull();
    return messages;
  }

  partitionOf(topic: string, partition: number): number {
    return this.topics.partitionOf(topic, partition);
  }

  transactionOf(producer: number, sender: Sender): number[] {
    return ascending(this.outcomes.transactionOf(sender), this.derived.transactionOf(producer, sender));
  }

  producerOf(sender: Sender, [first]: number[]): number {
    const known = this.producers.count;
    const producer = this.producers.numberOf(sender, this.outcomes.connectionOf(first));
    if (sender.transactionalId) this.noteTransaction(sender.transactionalId, sender);
    if (producer > known) this.announce(producer, sender);
    return producer;
  }

  /** Once the proxy has drained, so that nothing more can come. */
  conclude(): void {
    this.outcomes.conclude();
    this.run.emit(this.numbers.unnamed.conclusion());
  }

  /** A request with only the batches that are messages of their own, and the same with only the others. */
  private byRole(event: EventBody): [own: EventBody, derived: EventBody] {
    if (event.type !== 'request' || event.api !== 'produce') return [event, event];
    const own = event.batches.filter(({ partition }) => this.topics.roles[partition] === 'input');
    if (own.length === event.batches.length) return [event, { ...event, batches: [] }];
    return [
      { ...event, batches: own, messages: ascending(...own.map(({ messages }) => messages)) },
      { ...event, batches: event.batches.filter((batch) => !own.includes(batch)) },
    ];
  }

  private announce(
    producer: number,
    { clientId, producerId, transactionalId, acks, timeoutMs = 0 }: Sender,
  ): void {
    const { settings, emit } = this.run;
    this.firstClientId ??= clientId ?? undefined;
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
