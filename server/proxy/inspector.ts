import type { Emit } from '@/lib/core/events/types';
import { isReadable, type RequestHeader } from '@/server/wire/messages';
import { Exchange } from './exchange';
import { endTxnReader } from './readers/end-txn';
import { fetchReader } from './readers/fetch';
import { produceReader } from './readers/produce';
import type { Arrival, Observer, Reader } from './readers/reader';
import { topicReaders } from './readers/topics';

/** The APIs that the proxy watches, by what an observer asks for. */
function readersFor({ messages, fetching, topics }: Observer): Reader[] {
  return [
    ...(messages ? [produceReader(messages), endTxnReader(messages)] : []),
    ...(fetching ? [fetchReader(fetching)] : []),
    ...(topics ? topicReaders(topics) : []),
  ];
}

/** Hands each request and answer to the reader of its API. */
export class Inspector {
  private readonly readers: Map<number, Reader>;
  private requests = 0;

  constructor(
    observer: Observer,
    private readonly emit: Emit,
  ) {
    this.readers = new Map(readersFor(observer).map((reader) => [reader.api.key, reader]));
  }

  /** Gives nothing for a request that involves no message. Throws for a version that it cannot read. */
  request(arrival: Arrival): Exchange | undefined {
    const read = this.readers.get(arrival.header.apiKey)?.request?.(arrival);
    return read && new Exchange(++this.requests, arrival.origin, read, this.emit);
  }

  answer(header: RequestHeader, frame: Buffer): void {
    const reader = this.readers.get(header.apiKey);
    if (reader && isReadable(reader.api, header)) reader.answer?.(frame, header.version);
  }
}
