import { getOrAdd } from '@/lib/collections';
import { profileOf } from '@/lib/core/clients/profile';
import { type EventOf, isOwnClient, type PartitionRef, type RunEvent } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import { range } from '@/lib/range';
import { Attempts } from './attempts';
import { CommittedReader, type UpdatePresence } from './committed-reader';
import { type Parts, partsOf, presenceIn } from './facts';
import { FaultWatch } from './fault-watch';
import { type MessageLists, MessageTable } from './message-table';
import { invariant } from './not-judged';
import { OwnClientFacts } from './own-client';
import { RepeatFinder } from './repeats';
import { SendOrder } from './send-order';
import { Symptoms, sameMessages } from './symptoms';
import { type TornTransactions, Transactions } from './transactions';
import type { Counters, RunResult, Untested, Verdict, Warning } from './types';
import { unfiredFaultWarnings, warningOn } from './warnings';

interface Partition {
  log: CommittedReader;
  repeats: RepeatFinder;
}

interface UnansweredProduce {
  request: EventOf<'request'>;
  /** For each of its batches: where that partition's log ended when it was forwarded. */
  logEnds?: number[];
}

/** Compares what the application was told with what the log holds. It is a pure fold over a run's events. */
export class Judge {
  /** Only for a client of the user's. */
  readonly ownClient: OwnClientFacts | undefined;
  readonly parts: Parts;
  /** Known once the run has settled. */
  torn: TornTransactions = { messages: [], missing: [] };
  private current: Scenario;
  private readonly order: SendOrder;
  private readonly transactions = new Transactions();
  private readonly table: MessageTable;
  private readonly attempts = new Attempts();
  private readonly symptoms = new Symptoms(this.attempts, (partition) =>
    this.input(partition).log.committedBatches(),
  );
  readonly faults = new FaultWatch(this.attempts);
  private readonly partitions = new Map<string, Partition>();
  private readonly unanswered = new Map<number, UnansweredProduce>();
  private readonly repeatedBatches = new Set<string>();
  private readonly stalledMessages = new Set<number>();
  private readonly stuckAt: number[] = [];
  private sessionsEnded = 0;
  private highestRequested = 0;
  private retries = 0;
  private lastEventAt = 0;

  constructor(private readonly started: EventOf<'started'>) {
    this.current = started.scenario;
    this.parts = partsOf(started);
    this.table = new MessageTable(this.parts);
    this.ownClient = isOwnClient(started.environment) ? new OwnClientFacts(started.service) : undefined;
    this.order = new SendOrder(this.ownClient);
  }

  /** With the live presses and changes so far and, once the run has settled, the number of messages it sent. */
  get scenario(): Scenario {
    return this.current;
  }

  add(event: RunEvent): void {
    this.lastEventAt = event.t;
    // A third of all events, and only for the pictures.
    if (event.type === 'replica' || event.type === 'watermarks') return;
    this.symptoms.add(event);
    this.faults.add(event);
    this.ownClient?.add(event);
    this.order.add(event);
    this.transactions.add(event);
    this.addFromRun(event);
    this.addFromActors(event);
    this.addFromProxy(event);
    this.addFromCluster(event);
    this.attempts.add(event);
  }

  counters(): Counters {
    return { ...this.table.counters(), retries: this.retries };
  }

  verdict(): Verdict {
    return this.table.verdict();
  }

  listsOf(message: number): MessageLists {
    return this.table.listsOf(message);
  }

  isAnyMissing(): boolean {
    return this.table.isAnyMissing();
  }

  /** The first batch of a transaction that is open again, because a log has lost its marker. */
  hangingTransaction(): EventOf<'batch'> | undefined {
    return [...this.partitions.values()].flatMap(({ log }) => log.hangsAt ?? [])[0];
  }

  logEnd(partition: number): number {
    return this.input(partition).log.end;
  }

  /** Whether the broker took this request's batch for a repeat, rightly or not, and stored nothing. */
  wasDeduplicated(request: number, partition: number): boolean {
    return this.repeatedBatches.has(`${request}:${partition}`);
  }

  /** Until the run has settled, this also names the faults that have not fired yet. */
  warnings(verdict: Verdict = this.verdict()): Warning[] {
    const resent = this.ownClient
      ? verdict.log.duplicated.filter((message) => this.attempts.resent.has(message))
      : [];
    const profile = profileOf(this.started.environment);
    const defects = this.symptoms.warnings(profile, verdict, this.torn.missing);
    const retrying = profile.defects.flatMap(({ code, causesRetries }) => (causesRetries ? code : []));
    const explained = new Set(
      defects.flatMap(({ code, messages }) => (retrying.some((own) => own === code) ? messages : [])),
    );
    const unexplained = [...this.faults.unexplainedRetries].filter((message) => !explained.has(message));
    return [
      ...(this.ownClient?.warnings(this.current.expect, this.faults.fired.length > 0) ?? []),
      ...defects,
      ...warningOn('application-resend', resent),
      ...warningOn('transaction-torn', this.torn.messages),
      ...warningOn('consumer-stuck', this.stuckAt),
      ...unfiredFaultWarnings(this.current, this.faults.fired),
      ...warningOn('unexplained-retry', unexplained),
      ...warningOn('machine-stalled', this.stalledMessages),
    ];
  }

  notTested(): Untested[] {
    const { output, ledger } = this.parts;
    const seen = { consumer: output || ledger, output, ledger };
    const afterLog = (['consumer', 'output', 'ledger'] as const).filter((part) => !seen[part]);
    return [...(this.ownClient?.notTested ?? []), ...afterLog];
  }

  result(): RunResult {
    const { ownClient } = this;
    const verdict = this.verdict();
    return {
      version: 1,
      scenario: this.current,
      environment: this.started.environment,
      verdict,
      faults: this.current.faults.map(({ kind }, index) => ({ kind, fired: this.faults.fired[index] ?? 0 })),
      warnings: this.warnings(verdict),
      notTested: this.notTested(),
      ...(ownClient && {
        sent: this.table.counters().sent,
        command: ownClient.command,
        groups: ownClient.groups,
      }),
      ...(ownClient?.service && { service: ownClient.service }),
      ...(this.sessionsEnded > 0 && { sessionsEnded: this.sessionsEnded }),
      durationMs: Math.round(this.lastEventAt),
    };
  }

  private addFromRun(event: RunEvent): void {
    const { faults, changes } = this.current;
    if (event.type === 'fault-recorded') this.current = { ...this.current, faults: [...faults, event.fault] };
    if (event.type === 'change-recorded')
      this.current = { ...this.current, changes: [...changes, event.change] };
    if (event.type === 'fault-fired')
      invariant(faults[event.fault]?.kind === event.kind, 'a fault fired that is not in the plan');
    if (event.type === 'stalled') for (const message of event.messages) this.stalledMessages.add(message);
    if (event.type !== 'settled') return;
    this.table.settle();
    if (!this.transactions.isEmpty)
      this.torn = this.transactions.torn(
        [...this.partitions.values()].flatMap(({ log }) => log.committedBatches()),
      );
    const messages = Math.max(1, this.table.counters().sent);
    this.current = { ...this.current, application: { ...this.current.application, messages } };
  }

  private addFromActors(event: RunEvent): void {
    if (event.type === 'unit-begun') {
      this.table.update(range(event.first, event.last), (facts) => {
        facts.told = null;
      });
    } else if (event.type === 'told') {
      const acknowledged =
        event.outcome === 'success' && this.attempts.settingsOf(event.producer)?.acks !== 0;
      this.table.update(range(event.first, event.last), (facts, message) => {
        facts.told = event.outcome;
        facts.acknowledged = acknowledged;
        facts.vanished ||= event.outcome === 'forgotten' && message > this.highestRequested;
      });
    } else if (event.type === 'accepted') {
      // Its callers were told success, whatever its client heard.
      this.table.update(event.messages, (facts) => {
        if (facts.told !== 'success') facts.told = 'forgotten';
      });
    } else if (event.type === 'ledger-read') {
      this.table.update(event.messages, (facts) => facts.bookings++);
      this.table.update(event.gone, (facts) => facts.bookings--);
    } else if (event.type === 'booked') this.book(event);
    else if (event.type === 'consumer-stuck') this.stuckAt.push(event.message);
    else if (event.type === 'session-ended') this.sessionsEnded++;
  }

  private book({ message, partition, offset, ignored }: EventOf<'booked'>): void {
    const { log } = this.input(partition);
    if (!ignored) this.table.update([message], (facts) => facts.bookings++);
    this.table.update(this.current.consumer?.workers === 1 ? log.passTo(offset) : [], (facts) => {
      facts.passed = true;
    });
    const filtered = this.current.consumer?.['isolation.level'] === 'read_committed';
    if (filtered && this.table.get(message)?.input.discarded && log.batchAt(offset)?.state === 'aborted') {
      this.symptoms.sawAbortedRecordBooked(message);
    }
  }

  private addFromProxy(event: RunEvent): void {
    if (event.type === 'request' && event.api === 'produce') this.beginProduce(event);
    if (event.type !== 'forwarded' && event.type !== 'answered' && event.type !== 'dropped') return;
    const produce = this.unanswered.get(event.request);
    if (!produce) return;
    if (event.type === 'forwarded') {
      produce.logEnds = produce.request.batches.map(({ partition }) => this.sentTo(partition)?.log.end ?? 0);
    }
    if (event.type === 'answered') this.readAnswer(produce, event);
    if (event.type === 'dropped' && event.leg === 'request')
      this.setVanished(this.sentToInput(produce.request), true);
    if (event.type !== 'forwarded' || produce.request.acks === 0) this.unanswered.delete(event.request);
  }

  private beginProduce(request: EventOf<'request'>): void {
    this.unanswered.set(request.request, { request });
    this.retries += request.batches.filter((batch) => batch.attempt > 1).length;
    const messages = this.sentToInput(request);
    const highest = messages.reduce((a, b) => Math.max(a, b), this.highestRequested);
    // With acks=0 a message written to a dead connection never shows up here, and its successor gives it away.
    if (request.acks === 0) this.setVanished(range(this.highestRequested + 1, highest), true);
    this.setVanished(messages, false);
    this.highestRequested = highest;
  }

  private readAnswer({ request, logEnds }: UnansweredProduce, { partitions }: EventOf<'answered'>): void {
    request.batches.forEach((batch, index) => {
      const answer = partitions.find(({ partition }) => partition === batch.partition);
      if (answer?.error === 'OUT_OF_ORDER_SEQUENCE_NUMBER') this.symptoms.sawSequenceRefused(batch);
      const logEnd = logEnds?.[index];
      invariant(logEnd !== undefined, 'a request was answered that never reached a broker');
      const original = answer && this.sentTo(batch.partition)?.repeats.originalOf(batch, answer, logEnd);
      if (!original) return;
      this.repeatedBatches.add(`${request.request}:${batch.partition}`);
      this.symptoms.sawRepeat(batch, original);
      const isRepeat = sameMessages(batch, original);
      this.table.update(batch.messages, (facts) => {
        facts.deduplicated ||= isRepeat;
        facts.vanished = !isRepeat || facts.input.discarded;
      });
    });
  }

  private addFromCluster(event: RunEvent): void {
    if (event.type === 'batch' || event.type === 'marker') this.partition(event).log.append(event);
    if (event.type !== 'truncated') return;
    const { log, repeats } = this.partition(event);
    const cutOff = log.truncate(event.offset);
    repeats.truncate(event.offset);
    // A message that is still being sent may yet be stored by a retry.
    const finished = cutOff.filter((message) => this.table.get(message)?.told);
    if (event.topic === 'input') this.setVanished(finished, true);
  }

  private setVanished(messages: number[], vanished: boolean): void {
    const changing = messages.filter((message) => (this.table.get(message)?.vanished ?? false) !== vanished);
    this.table.update(changing, (facts) => {
      facts.vanished = vanished;
    });
  }

  private sentToInput(request: EventOf<'request'>): number[] {
    return this.ownClient?.sentToInput(request) ?? request.messages;
  }

  private sentTo(partition: number): Partition | undefined {
    const topic = this.ownClient?.roleOf(partition) ?? 'input';
    return topic === 'other' ? undefined : this.partition({ topic, partition });
  }

  private input(partition: number): Partition {
    return this.partition({ topic: 'input', partition });
  }

  private partition({ topic, partition }: PartitionRef): Partition {
    return getOrAdd(this.partitions, `${topic}:${partition}`, () => {
      const update: UpdatePresence = (messages, change) =>
        this.table.update(messages, (facts, message) => change(presenceIn(facts, topic), message));
      const log = new CommittedReader(update, this.order);
      return { log, repeats: new RepeatFinder(log) };
    });
  }
}
