import { type EventOf, isOwnClient, type PartitionRef, type RunEvent } from '@/lib/events/types';
import { range } from '@/lib/range';
import type { Scenario } from '@/lib/scenario/types';
import { Attempts } from './attempts';
import { CommittedReader } from './committed-reader';
import { FaultWatch } from './fault-watch';
import { KafkaJsDefects, sameMessages } from './kafkajs-defects';
import { type MessageLists, MessageTable } from './message-table';
import { RepeatFinder } from './repeats';
import type { Counters, RunResult, Verdict, Warning } from './types';
import { unfiredFaultWarnings, warningOn } from './warnings';

interface Partition {
  log: CommittedReader;
  repeats: RepeatFinder;
}

interface UnansweredProduce {
  request: EventOf<'request'>;
  /** For each of its batches: where that partition's log ended when it was forwarded. */
  logEnds: number[];
}

/** Compares what the application was told with what the log holds. It is a pure fold over a run's events. */
export class Judge {
  private current: Scenario;
  private readonly table: MessageTable;
  private readonly attempts = new Attempts();
  private readonly defects = new KafkaJsDefects(this.attempts);
  private readonly faults = new FaultWatch(this.attempts);
  private readonly partitions = new Map<string, Partition>();
  private readonly unanswered = new Map<number, UnansweredProduce>();
  private readonly repeatedBatches = new Set<string>();
  private readonly stalledMessages = new Set<number>();
  private readonly resent = new Set<number>();
  private highestRequested = 0;
  private retries = 0;
  private lastEventAt = 0;

  constructor(private readonly started: EventOf<'started'>) {
    this.current = started.scenario;
    this.table = new MessageTable(started.scenario);
  }

  /** With the live presses and changes so far and, once the run has settled, the number of messages it sent. */
  get scenario(): Scenario {
    return this.current;
  }

  add(event: RunEvent): void {
    this.lastEventAt = event.t;
    this.defects.add(event);
    this.faults.add(event);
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

  /** Whether the broker took this request's batch for a repeat, rightly or not, and stored nothing. */
  wasDeduplicated(request: number, partition: number): boolean {
    return this.repeatedBatches.has(`${request}:${partition}`);
  }

  /** Until the run has settled, this also names the faults that have not fired yet. */
  warnings(verdict: Verdict = this.verdict()): Warning[] {
    return [
      ...this.clientWarnings(verdict),
      ...unfiredFaultWarnings(this.current, this.faults.fired),
      ...warningOn('unexplained-retry', this.faults.unexplainedRetries),
      ...warningOn('machine-stalled', this.stalledMessages),
    ];
  }

  result(): RunResult {
    const verdict = this.verdict();
    return {
      version: 1,
      scenario: this.current,
      environment: this.started.environment,
      verdict,
      faults: this.current.faults.map(({ kind }, index) => ({ kind, fired: this.faults.fired[index] ?? 0 })),
      warnings: this.warnings(verdict),
      durationMs: Math.round(this.lastEventAt),
    };
  }

  /** A client of the user's may be any client, so it is blamed only for what no correct one does. */
  private clientWarnings(verdict: Verdict): Warning[] {
    const defects = this.defects.found(verdict);
    if (!isOwnClient(this.started.environment))
      return defects.flatMap(([code, messages]) => warningOn(code, messages));
    return [
      ...warningOn('client-sequence-reused', new Map(defects).get('kafkajs-sequence-reused') ?? []),
      ...warningOn(
        'application-resend',
        verdict.log.duplicated.filter((message) => this.resent.has(message)),
      ),
    ];
  }

  private addFromRun(event: RunEvent): void {
    const { faults, changes } = this.current;
    if (event.type === 'fault-recorded') this.current = { ...this.current, faults: [...faults, event.fault] };
    if (event.type === 'change-recorded')
      this.current = { ...this.current, changes: [...changes, event.change] };
    if (event.type === 'stalled') for (const message of event.messages) this.stalledMessages.add(message);
    if (event.type !== 'settled') return;
    this.table.settle();
    const messages = Math.max(1, this.table.counters().sent);
    this.current = { ...this.current, application: { ...this.current.application, messages } };
  }

  private addFromActors(event: RunEvent): void {
    if (event.type === 'unit-begun') {
      this.table.update(range(event.first, event.last), (facts, message) => {
        facts.told = null;
        if (event.again) this.resent.add(message);
      });
    } else if (event.type === 'told') {
      const acknowledged =
        event.outcome === 'success' && this.attempts.settingsOf(event.producer)?.acks !== 0;
      this.table.update(range(event.first, event.last), (facts, message) => {
        facts.told = event.outcome;
        facts.acknowledged = acknowledged;
        facts.vanished ||= event.outcome === 'forgotten' && message > this.highestRequested;
      });
    } else if (event.type === 'booked') this.book(event);
  }

  private book({ message, partition, offset, ignored }: EventOf<'booked'>): void {
    const { log } = this.partition({ topic: 'input', partition });
    if (!ignored) this.table.update([message], (facts) => facts.bookings++);
    this.table.update(log.passTo(offset), (facts) => {
      facts.passed = true;
    });
    const filtered = this.current.consumer?.['isolation.level'] === 'read_committed';
    if (filtered && this.table.get(message)?.input.discarded && log.batchAt(offset)?.state === 'aborted') {
      this.defects.sawAbortedRecordBooked(message);
    }
  }

  private addFromProxy(event: RunEvent): void {
    if (event.type === 'request' && event.api === 'produce') this.beginProduce(event);
    if (event.type !== 'forwarded' && event.type !== 'answered' && event.type !== 'dropped') return;
    const produce = this.unanswered.get(event.request);
    if (!produce) return;
    if (event.type === 'forwarded') {
      produce.logEnds = produce.request.batches.map(({ partition }) => this.input(partition).log.end);
    }
    if (event.type === 'answered') this.readAnswer(produce, event);
    if (event.type === 'dropped' && event.leg === 'request') this.setVanished(produce.request.messages, true);
    if (event.type !== 'forwarded' || produce.request.acks === 0) this.unanswered.delete(event.request);
  }

  private beginProduce(request: EventOf<'request'>): void {
    this.unanswered.set(request.request, { request, logEnds: [] });
    this.retries += request.batches.filter((batch) => batch.attempt > 1).length;
    const highest = request.messages.reduce((a, b) => Math.max(a, b), this.highestRequested);
    // With acks=0 a message written to a dead connection never shows up here, and its successor gives it away.
    if (request.acks === 0) this.setVanished(range(this.highestRequested + 1, highest), true);
    this.setVanished(request.messages, false);
    this.highestRequested = highest;
  }

  private readAnswer({ request, logEnds }: UnansweredProduce, { partitions }: EventOf<'answered'>): void {
    request.batches.forEach((batch, index) => {
      const answer = partitions.find(({ partition }) => partition === batch.partition);
      if (answer?.error === 'OUT_OF_ORDER_SEQUENCE_NUMBER') this.defects.sawSequenceRefused(batch);
      const original =
        answer && this.input(batch.partition).repeats.originalOf(batch, answer, logEnds[index] ?? 0);
      if (!original) return;
      this.repeatedBatches.add(`${request.request}:${batch.partition}`);
      this.defects.sawRepeat(batch, original);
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

  private input(partition: number): Partition {
    return this.partition({ topic: 'input', partition });
  }

  private partition({ topic, partition }: PartitionRef): Partition {
    const key = `${topic}:${partition}`;
    const known = this.partitions.get(key);
    if (known) return known;
    const log = new CommittedReader((messages, change) =>
      this.table.update(messages, (facts, message) => {
        const presence = facts[topic];
        if (presence) change(presence, message);
      }),
    );
    const created = { log, repeats: new RepeatFinder(log) };
    this.partitions.set(key, created);
    return created;
  }
}
