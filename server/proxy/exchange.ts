import type { Emit, EventOf } from '@/lib/core/events/types';
import { ERROR_CODES, type ErrorName, errorNameOrNull } from '@/lib/core/kafka/errors';
import type { Commit } from './commit';
import type { MessageRequest, Origin } from './readers/reader';

export type RequestFacts = Omit<EventOf<'request'>, 't'>;

/** One Produce or EndTxn on its way through the proxy. It reports each step as an event. */
export class Exchange {
  readonly facts: RequestFacts;
  /** For each of `facts.messages`: which request of this kind this is for it, from 1. */
  readonly attempts: number[];
  /** Resolves once the client has its answer, or never will. With acks=0 that is when it is forwarded. */
  readonly finished: Promise<void>;
  /** Resolves once the broker has handled what this connection sent before. With acks=0 no answer says so. */
  earlierWritesHandled!: () => Promise<void>;
  private finish!: () => void;
  private reachedBroker = false;
  private wasDelivered = false;
  private error: string | null = null;

  constructor(
    request: number,
    readonly origin: Origin,
    private readonly read: MessageRequest,
    private readonly emit: Emit,
    /** The same request, where it also commits a consumer's offsets. */
    readonly commit?: Commit,
  ) {
    const { connection, broker } = origin;
    this.facts = { type: 'request', request, connection, broker, ...read.facts };
    this.attempts = read.attempts;
    this.finished = new Promise((resolve) => {
      this.finish = resolve;
    });
    emit(this.facts);
  }

  partitionOf(message: number): number {
    return this.facts.batches.find((batch) => batch.messages.includes(message))?.partition ?? 0;
  }

  /** A record that stands for no message gives 0. */
  messagesOn(topic: string): number[] {
    return this.facts.batches.flatMap(({ messages }, at) => (this.read.topics[at] === topic ? messages : []));
  }

  /** Its client has had an answer, and no error. */
  get hasSucceeded(): boolean {
    return this.facts.acks === 0 ? this.reachedBroker : this.wasDelivered && this.error === null;
  }

  forwarded(): void {
    this.reachedBroker = true;
    this.emit({ type: 'forwarded', request: this.facts.request });
    if (this.facts.acks === 0) this.finish();
  }

  answered(frame: Buffer): void {
    const answer = this.read.readAnswer(frame);
    const partitions = answer.partitions.map(({ partition, errorCode, offset }) => ({
      partition,
      error: errorNameOrNull(errorCode),
      offset,
    }));
    this.error = errorNameOrNull(answer.errorCode);
    this.emit({ type: 'answered', request: this.facts.request, error: this.error, partitions });
    this.commit?.answered(frame);
  }

  /** An answer of the proxy's own making, which gives this error for every partition. */
  errorAnswer(error: ErrorName): Buffer {
    this.error = error;
    this.commit?.errorAnswer(error);
    return this.read.refusal(ERROR_CODES[error]);
  }

  delivered(): void {
    this.wasDelivered = true;
    this.emit({ type: 'delivered', request: this.facts.request, error: this.error });
    this.commit?.delivered();
    this.finish();
  }

  dropped(): void {
    this.emit({
      type: 'dropped',
      request: this.facts.request,
      leg: this.reachedBroker ? 'answer' : 'request',
    });
    this.commit?.dropped();
    this.finish();
  }
}
