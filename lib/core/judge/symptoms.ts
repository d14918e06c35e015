import { ascending, getOrAdd } from '@/lib/collections';
import type { ClientProfile, Symptom } from '@/lib/core/clients/types';
import type { BatchFacts, EventOf, RunEvent, SentBatch } from '@/lib/core/events/types';
import { range } from '@/lib/range';
import type { Attempts } from './attempts';
import { ClosingCommits } from './closing-commits';
import { MisdirectedWrites } from './misdirected-writes';
import type { Verdict, Warning } from './types';
import { UnfencedCommits } from './unfenced-commits';
import { warningOn } from './warnings';

/** Commit errors after which the Java client asks again. */
const RETRIABLE_COMMIT_ERRORS = new Set([
  'COORDINATOR_LOAD_IN_PROGRESS',
  'COORDINATOR_NOT_AVAILABLE',
  'NOT_COORDINATOR',
  'CONCURRENT_TRANSACTIONS',
  'REQUEST_TIMED_OUT',
  'NETWORK_EXCEPTION',
]);

export function sameMessages(a: BatchFacts, b: BatchFacts): boolean {
  return (
    a.messages.length === b.messages.length && a.messages.every((message, at) => message === b.messages[at])
  );
}

/** Collects evidence from the wire for what a client does differently from the Java client. */
export class Symptoms {
  private readonly suspects = new Map<Symptom, Set<number>>();
  private readonly commits = new Map<number, number[]>();
  private readonly failedCommits = new Set<number>();
  private readonly lastBySequence = new Map<string, SentBatch>();
  /** By producer and partition: the latest message that has begun a batch. */
  private readonly highestSent = new Map<number, number[]>();
  private readonly reusing = new WeakSet<SentBatch>();
  private readonly unfenced = new UnfencedCommits((messages) => this.suspect('zombie-not-fenced', messages));

  private readonly misdirected: MisdirectedWrites;
  private readonly closing: ClosingCommits;

  constructor(
    private readonly attempts: Attempts,
    committedOn: (partition: number) => EventOf<'batch'>[],
  ) {
    this.closing = new ClosingCommits(committedOn, (messages) =>
      this.suspect('close-skips-records', messages),
    );
    this.misdirected = new MisdirectedWrites(attempts);
  }

  add(event: RunEvent): void {
    this.unfenced.add(event);
    this.misdirected.add(event);
    this.closing.add(event);
    if (event.type === 'request') this.sawRequest(event);
    if (event.type === 'told') this.sawTold(event);
    if (event.type !== 'delivered' && event.type !== 'dropped' && event.type !== 'timed-out') return;
    const retriable = event.type !== 'delivered' || RETRIABLE_COMMIT_ERRORS.has(event.error ?? '');
    if (retriable)
      for (const message of this.commits.get(event.request) ?? []) this.failedCommits.add(message);
    this.commits.delete(event.request);
  }

  /** The broker took `batch` for a repeat of `original`, and stored nothing. */
  sawRepeat(batch: SentBatch, original: BatchFacts): void {
    const unit = this.attempts.unitOf(batch.messages);
    if (!sameMessages(batch, original)) this.suspect('sequence-reused', batch.messages);
    else if (unit?.begun.again === 'resend') {
      this.suspect(batch.transactional ? 'aborted-sequence-reused' : 'resend-deduplicated', batch.messages);
    }
  }

  sawSequenceRefused(batch: SentBatch): void {
    if (this.reusing.has(batch)) this.suspect('sequence-reused', batch.messages);
  }

  sawAbortedRecordBooked(message: number): void {
    this.suspect('aborted-record-delivered', [message]);
  }

  /** Those of the client's known defects that showed, in the order in which they first did. */
  warnings({ defects }: ClientProfile, { log, ledger }: Verdict, tornOff: number[]): Warning[] {
    const harmed: Partial<Record<string, number[]>> = {
      ...log,
      lost: ascending(log.lost, tornOff),
      'ledger.lost': ledger?.lost ?? [],
    };
    const shown: [Symptom, Set<number>][] = [
      ...this.suspects,
      ['wrong-broker', new Set(this.misdirected.messages)],
    ];
    return shown.flatMap(([symptom, suspects]) => {
      const defect = defects.find((known) => known.symptom === symptom);
      if (!defect) return [];
      const among = defect.onlyIfHarmful && defect.explains ? harmed[defect.explains] : undefined;
      return warningOn(defect.code, among?.filter((message) => suspects.has(message)) ?? suspects);
    });
  }

  private suspect(symptom: Symptom, messages: number[]): void {
    const suspects = getOrAdd(this.suspects, symptom, () => new Set());
    for (const message of messages) suspects.add(message);
  }

  private sawRequest(request: EventOf<'request'>): void {
    if (request.commit) {
      this.commits.set(request.request, request.messages);
      this.suspectUnacknowledged(request.messages);
    }
    for (const batch of request.batches) {
      if (batch.producerId >= 0) this.noteSequence(batch);
      if (batch.attempt === 1) this.noteDeparture(batch, request.producer);
      for (const message of batch.messages) {
        const previous = this.attempts.retried(request, message);
        if (previous) this.sawRetry(message, batch, previous.batch, request.producer);
      }
    }
  }

  private noteDeparture({ partition, messages }: SentBatch, producer: number): void {
    const highest = getOrAdd(this.highestSent, producer, () => []);
    const [before = 0, first = 0] = [highest[partition], messages[0]];
    if (first > before) highest[partition] = first;
    else if (!this.attempts.resent.has(first)) this.suspect('sends-swapped', messages);
  }

  private noteSequence(batch: SentBatch): void {
    const key = `${batch.producerId}:${batch.epoch}:${batch.partition}`;
    const last = this.lastBySequence.get(key);
    if (last?.sequence === batch.sequence && (this.reusing.has(last) || !sameMessages(last, batch))) {
      this.reusing.add(batch);
    }
    this.lastBySequence.set(key, batch);
  }

  private sawRetry(message: number, batch: SentBatch, previous: SentBatch, producer: number): void {
    if (batch.partition !== previous.partition) this.suspect('repartitioned-retry', [message]);
    else if (batch.producerId >= 0 && batch.sequence !== previous.sequence) {
      this.suspect('sequence-changed', [message]);
    }
    if (batch.epoch !== previous.epoch || batch.producerId !== previous.producerId)
      this.suspect('epoch-changed', [message]);
    if (batch.producerId >= 0) this.suspect('idempotent-reorders', [message]);
    else if (this.attempts.settingsOf(producer)?.['max.in.flight.requests.per.connection'] === 1) {
      this.suspect('one-in-flight-reorders', [message]);
    }
  }

  /** For the messages of one unit, once its sends have resolved. */
  private suspectUnacknowledged(messages: number[]): void {
    const unit = this.attempts.unitOf(messages);
    if (!unit?.settings || unit.settings.acks === 0) return;
    const unacknowledged = messages.filter((message) => !unit.latest.get(message)?.acknowledged);
    this.suspect('message-never-sent', unacknowledged);
  }

  private sawTold({ first, last, outcome }: EventOf<'told'>): void {
    if (outcome === 'error' && this.failedCommits.has(first)) {
      this.suspect('commit-not-retried', range(first, last));
    }
    if (outcome === 'success') this.suspectUnacknowledged(range(first, last));
    if (this.failedCommits.size > 0)
      for (const message of range(first, last)) this.failedCommits.delete(message);
  }
}
