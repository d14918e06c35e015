import type { BatchFacts, EventOf, RunEvent, SentBatch } from '@/lib/events/types';
import { range } from '@/lib/range';
import type { Attempts } from './attempts';
import type { Verdict, WarningCode } from './types';

export type DefectCode = Extract<WarningCode, `kafkajs-${string}`>;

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

/** Collects evidence from the wire for what KafkaJS does differently from the Java client. */
export class KafkaJsDefects {
  private readonly suspects = new Map<DefectCode, Set<number>>();
  private readonly commits = new Map<number, number[]>();
  private readonly failedCommits = new Set<number>();
  private readonly lastBySequence = new Map<string, SentBatch>();
  private readonly reusing = new WeakSet<SentBatch>();

  constructor(private readonly attempts: Attempts) {}

  add(event: RunEvent): void {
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
    const unit = this.attempts.unitOf(batch.messages[0] ?? 0);
    if (!sameMessages(batch, original)) this.suspect('kafkajs-sequence-reused', batch.messages);
    else if (unit?.begun.again === 'resend') {
      const code = batch.transactional ? 'kafkajs-aborted-sequence-reused' : 'kafkajs-resend-deduplicated';
      this.suspect(code, batch.messages);
    }
  }

  sawSequenceRefused(batch: SentBatch): void {
    if (this.reusing.has(batch)) this.suspect('kafkajs-sequence-reused', batch.messages);
  }

  sawAbortedRecordBooked(message: number): void {
    this.suspect('kafkajs-aborted-record-delivered', [message]);
  }

  /** Most habits are harmless in most runs, so they are named only for the messages that they harmed. */
  found({ log }: Verdict): [DefectCode, number[]][] {
    const harmed: Partial<Record<DefectCode, number[]>> = {
      'kafkajs-sequence-changed': log.duplicated,
      'kafkajs-aborted-sequence-reused': log.lost,
      'kafkajs-message-never-sent': log.lost,
      'kafkajs-one-in-flight-reorders': log.reordered,
      'kafkajs-idempotent-reorders': log.reordered,
    };
    return [...this.suspects]
      .map(([code, suspects]): [DefectCode, number[]] => [
        code,
        harmed[code]?.filter((message) => suspects.has(message)) ?? [...suspects].sort((a, b) => a - b),
      ])
      .filter(([, messages]) => messages.length > 0);
  }

  private suspect(code: DefectCode, messages: number[]): void {
    const suspects = this.suspects.get(code) ?? new Set();
    for (const message of messages) suspects.add(message);
    this.suspects.set(code, suspects);
  }

  private sawRequest(request: EventOf<'request'>): void {
    if (request.commit) this.commits.set(request.request, request.messages);
    for (const batch of request.batches) {
      if (batch.producerId >= 0) this.noteSequence(batch);
      for (const message of batch.messages) {
        const previous = this.attempts.retried(request, message);
        if (previous) this.sawRetry(message, batch, previous.batch, request.producer);
      }
    }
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
    if (batch.partition !== previous.partition) this.suspect('kafkajs-repartitioned-retry', [message]);
    else if (batch.producerId >= 0 && batch.sequence !== previous.sequence) {
      this.suspect('kafkajs-sequence-changed', [message]);
    }
    if (batch.producerId >= 0) this.suspect('kafkajs-idempotent-reorders', [message]);
    else if (this.attempts.settingsOf(producer)?.['max.in.flight.requests.per.connection'] === 1) {
      this.suspect('kafkajs-one-in-flight-reorders', [message]);
    }
  }

  private sawTold({ first, last, outcome }: EventOf<'told'>): void {
    const unit = this.attempts.unitOf(first);
    if (outcome === 'error' && this.failedCommits.has(first)) {
      this.suspect('kafkajs-commit-not-retried', range(first, last));
    }
    if (outcome === 'success' && unit?.settings && unit.settings.acks !== 0) {
      const unacknowledged = range(first, last).filter((message) => !unit.latest.get(message)?.acknowledged);
      this.suspect('kafkajs-message-never-sent', unacknowledged);
    }
    if (this.failedCommits.size > 0)
      for (const message of range(first, last)) this.failedCommits.delete(message);
  }
}
