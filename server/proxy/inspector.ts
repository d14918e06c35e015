import type { Emit } from '@/lib/core/events/types';
import { isReadable } from '@/server/wire/messages';
import { Commit } from './commit';
import { Exchange } from './exchange';
import { commitReaders } from './readers/commits';
import { endTxnReader } from './readers/end-txn';
import { fetchReader } from './readers/fetch';
import { membershipReaders } from './readers/membership';
import { produceReader } from './readers/produce';
import type { Arrival, Observer, Reader } from './readers/reader';
import { topicReaders } from './readers/topics';

/** The APIs that the proxy watches, by what an observer asks for. */
function readersFor({ messages, group, topics }: Observer): Reader[] {
  return [
    ...(messages ? [produceReader(messages), endTxnReader(messages)] : []),
    ...(group ? [fetchReader(group), ...membershipReaders(group), ...commitReaders(group)] : []),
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
  request(arrival: Arrival): Exchange | Commit | undefined {
    const read = this.readers.get(arrival.header.apiKey)?.request?.(arrival);
    return !read || read instanceof Commit
      ? read
      : new Exchange(++this.requests, arrival.origin, read, this.emit);
  }

  /** The way to read the answer to this request, if anybody wants it read. */
  answerReaderFor(arrival: Arrival): ((frame: Buffer) => void) | undefined {
    const { api, answer } = this.readers.get(arrival.header.apiKey) ?? {};
    return api && answer && isReadable(api, arrival.header) ? (frame) => answer(frame, arrival) : undefined;
  }
}
