import { getOrAdd } from '@/lib/collections';
import type { Emit } from '@/lib/core/events/types';
import { isReadable } from '@/server/wire/messages';
import { Commit } from './commit';
import { Exchange } from './exchange';
import { commitReaders } from './readers/commits';
import { endTxnReader } from './readers/end-txn';
import { fetchReader } from './readers/fetch';
import { membershipReaders } from './readers/membership';
import { produceReader } from './readers/produce';
import type { Arrival, MessageRequest, Observer, Reader } from './readers/reader';
import { topicReaders } from './readers/topics';

/** `isAwaited`: the client is still there. */
export type AnswerReader = (frame: Buffer, isAwaited: boolean) => Promise<void> | undefined;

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
  /** By API. An EndTxn can have two: it ends what was written, and what was read. */
  private readonly readers = new Map<number, Reader[]>();
  private requests = 0;

  constructor(
    observer: Observer,
    private readonly emit: Emit,
  ) {
    for (const reader of readersFor(observer)) getOrAdd(this.readers, reader.api.key, () => []).push(reader);
  }

  /** Gives nothing for a request that involves no message. Throws for a version that it cannot read. */
  request(arrival: Arrival): Exchange | Commit | undefined {
    let commit: Commit | undefined;
    let read: MessageRequest | undefined;
    for (const reader of this.readers.get(arrival.header.apiKey) ?? []) {
      const found = reader.request?.(arrival);
      if (found instanceof Commit) commit = found;
      else read ??= found;
    }
    return read ? new Exchange(++this.requests, arrival.origin, read, this.emit, commit) : commit;
  }

  /** The way to read the answer to this request, if anybody wants it read. */
  answerReaderFor(arrival: Arrival): AnswerReader | undefined {
    const { api, answer, delivery } = this.readers.get(arrival.header.apiKey)?.[0] ?? {};
    if (!api || !(answer ?? delivery) || !isReadable(api, arrival.header)) return undefined;
    return (frame, isAwaited) => {
      answer?.(frame, arrival);
      return isAwaited ? delivery?.(frame, arrival) : undefined;
    };
  }
}
