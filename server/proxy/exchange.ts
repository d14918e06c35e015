import type { Emit, EventOf, PartitionAnswer } from '@/lib/events/types';
import { ERROR_CODES, type ErrorName, errorName } from '@/lib/kafka/errors';
import { EndTxn } from '@/server/wire/apis/end-txn';
import { Produce } from '@/server/wire/apis/produce';
import { decodeResponse, encodeResponse, type RequestHeader } from '@/server/wire/messages';

export type RequestFacts = Omit<EventOf<'request'>, 't'>;

/** A partition that a Produce names, with the run's own number for it. */
export interface Place {
  topic: string;
  partition: number;
  number: number;
}

/** One Produce or EndTxn on its way through the proxy. It reports each step as an event. */
export class Exchange {
  /** Resolves once the client has its answer, or never will. With acks=0 that is when it is forwarded. */
  readonly finished: Promise<void>;
  /** Resolves once the broker has handled what this connection sent before. With acks=0 no answer says so. */
  earlierWritesHandled: () => Promise<void> = () => Promise.resolve();
  private finish: () => void = () => undefined;
  private reachedBroker = false;
  private error: string | null = null;

  constructor(
    readonly facts: RequestFacts,
    /** For each of `facts.messages`: which request of this kind this is for it, from 1. */
    readonly attempts: number[],
    private readonly header: RequestHeader,
    private readonly places: Place[],
    private readonly emit: Emit,
  ) {
    this.finished = new Promise((resolve) => {
      this.finish = resolve;
    });
    emit(facts);
  }

  forwarded(): void {
    this.reachedBroker = true;
    this.emit({ type: 'forwarded', request: this.facts.request });
    if (this.facts.acks === 0) this.finish();
  }

  answered(frame: Buffer): void {
    const { version } = this.header;
    let partitions: PartitionAnswer[] = [];
    if (this.facts.api === 'end-txn')
      this.error = nameOrNull(decodeResponse(EndTxn, version, frame).errorCode);
    else {
      partitions = decodeResponse(Produce, version, frame).topics.flatMap(({ name, partitions: answers }) =>
        answers.map(({ partition, errorCode, baseOffset }) => ({
          partition:
            this.places.find((place) => place.topic === name && place.partition === partition)?.number ?? -1,
          error: nameOrNull(errorCode),
          offset: baseOffset,
        })),
      );
      this.error = partitions.find(({ error }) => error !== null)?.error ?? null;
    }
    this.emit({ type: 'answered', request: this.facts.request, error: this.error, partitions });
  }

  /** An answer of the proxy's own making, which gives this error for every partition. */
  errorAnswer(error: ErrorName): Buffer {
    this.error = error;
    if (this.facts.api === 'end-txn')
      return encodeResponse(EndTxn, this.header, { errorCode: ERROR_CODES[error] });
    return produceRefusal(this.header, this.places, error);
  }

  delivered(): void {
    this.emit({ type: 'delivered', request: this.facts.request, error: this.error });
    this.finish();
  }

  dropped(): void {
    this.emit({
      type: 'dropped',
      request: this.facts.request,
      leg: this.reachedBroker ? 'answer' : 'request',
    });
    this.finish();
  }
}

function nameOrNull(errorCode: number): string | null {
  return errorCode === ERROR_CODES.NONE ? null : errorName(errorCode);
}

export function produceRefusal(
  header: RequestHeader,
  places: Omit<Place, 'number'>[],
  error: ErrorName,
): Buffer {
  const topics = [...new Set(places.map(({ topic }) => topic))].map((name) => ({
    name,
    partitions: places
      .filter(({ topic }) => topic === name)
      .map(({ partition }) => ({ partition, errorCode: ERROR_CODES[error] })),
  }));
  return encodeResponse(Produce, header, { topics });
}
