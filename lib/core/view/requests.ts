import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent, SentBatch } from '@/lib/core/events/types';
import { mayHaveAppended } from '@/lib/core/kafka/errors';
import type { LogRecord } from './logs';

/** One request, and all that has become of it. */
export interface Trace {
  sent: EventOf<'request'>;
  attempts: Attempt[];
  faults: EventOf<'fault-fired'>[];
  forwarded?: EventOf<'forwarded'>;
  answered?: EventOf<'answered'>;
  delivered?: EventOf<'delivered'>;
  dropped?: EventOf<'dropped'>;
  timedOut?: EventOf<'timed-out'>;
  /** Its connection closed while the client still waited for the answer. */
  closed?: EventOf<'connection-closed'>;
}

/** One batch of a Produce request. */
export interface Attempt {
  trace: Trace;
  batch: SentBatch;
  /** What this very attempt appended. */
  records: LogRecord[];
  /** All attempts with its producer id, epoch, partition and sequence, itself included. */
  sameSequence: Attempt[];
}

/** What the broker answered for the attempt's partition. */
export function answerTo({ trace, batch }: Attempt): EventOf<'answered'>['partitions'][number] | undefined {
  return trace.answered?.partitions.find(({ partition }) => partition === batch.partition);
}

export class Requests {
  /** In the order in which they were sent. */
  readonly traces: Trace[] = [];
  readonly attempts: Attempt[] = [];
  private readonly byNumber = new Map<number, Trace>();
  private readonly byMessage = new Map<number, Attempt[]>();
  private readonly bySequence = new Map<string, Attempt[]>();
  private readonly byRecord = new Map<RunEvent, Attempt>();
  private readonly awaited = new Set<Trace>();

  /** Returns the requests that the event is about. */
  add(event: RunEvent): Trace[] {
    if (event.type === 'request') return [this.begin(event)];
    if (event.type === 'connection-closed') return this.close(event);
    const trace = 'request' in event && event.request !== undefined ? this.get(event.request) : undefined;
    if (!trace) return [];
    if (event.type === 'fault-fired') trace.faults.push(event);
    else if (event.type === 'forwarded') trace.forwarded = event;
    else if (event.type === 'answered') trace.answered = event;
    else if (event.type === 'dropped') trace.dropped = event;
    else if (event.type === 'timed-out') trace.timedOut = event;
    else if (event.type === 'delivered') trace.delivered = event;
    if (trace.delivered ?? trace.timedOut) this.awaited.delete(trace);
    return [trace];
  }

  /** The log does not say which request wrote a batch, and Apache Kafka shows it late, so this finds out. */
  noteAppend(event: EventOf<'batch'>, records: LogRecord[], leader: number | null): void {
    let writer: Attempt | undefined;
    let best = 0;
    for (const attempt of this.attemptsOf(event.messages[0] ?? 0)) {
      const fit = fitAsWriter(attempt, event, leader);
      if (fit > best) [writer, best] = [attempt, fit];
    }
    if (!writer) return;
    writer.records = records;
    this.byRecord.set(event, writer);
  }

  get(request: number): Trace | undefined {
    return this.byNumber.get(request);
  }

  attemptsOf(message: number): readonly Attempt[] {
    return this.byMessage.get(message) ?? [];
  }

  writerOf(record: LogRecord): Attempt | undefined {
    return this.byRecord.get(record.event);
  }

  private begin(sent: EventOf<'request'>): Trace {
    const trace: Trace = { sent, attempts: [], faults: [] };
    for (const batch of sent.batches) {
      const attempt: Attempt = { trace, batch, records: [], sameSequence: this.sequenceList(batch) };
      attempt.sameSequence.push(attempt);
      trace.attempts.push(attempt);
      this.attempts.push(attempt);
      for (const message of batch.messages) getOrAdd(this.byMessage, message, () => []).push(attempt);
    }
    this.traces.push(trace);
    this.byNumber.set(sent.request, trace);
    if (sent.acks !== 0) this.awaited.add(trace);
    return trace;
  }

  private sequenceList({ producerId, epoch, partition, sequence }: SentBatch): Attempt[] {
    if (producerId < 0) return [];
    return getOrAdd(this.bySequence, `${producerId}:${epoch}:${partition}:${sequence}`, () => []);
  }

  private close(event: EventOf<'connection-closed'>): Trace[] {
    const traces = [...this.awaited].filter((trace) => trace.sent.connection === event.connection);
    for (const trace of traces) {
      trace.closed = event;
      this.awaited.delete(trace);
    }
    return traces;
  }
}

/** 0 if the attempt cannot have written the batch; otherwise the higher, the surer. */
function fitAsWriter(attempt: Attempt, written: EventOf<'batch'>, leader: number | null): number {
  const { batch, trace } = attempt;
  const sameBatch =
    batch.partition === written.partition &&
    batch.producerId === written.producerId &&
    (batch.producerId < 0 || (batch.epoch === written.epoch && batch.sequence === written.sequence));
  if (!sameBatch || attempt.records.length > 0 || !trace.forwarded) return 0;
  const answer = answerTo(attempt);
  if (answer?.error) return mayHaveAppended(answer.error) ? 1 : 0;
  if (answer) return answer.offset === written.offset ? 4 : 0;
  return trace.sent.broker === leader ? 3 : 2;
}
