import { getOrAdd } from '@/lib/collections';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import { SeededPartitioner } from '@/server/clients/partitioner';
import { askBroker } from '@/server/participants/ask-broker';
import type { RunContext } from '@/server/participants/participant';
import type { WireOffset } from '@/server/proxy/readers/reader';
import { sleep } from '@/server/runtime/clock';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { encodeBatch } from '@/server/wire/record-batch';
import { spansOf } from '../outcomes';
import type { InputRecord } from '../record-numbers';
import type { Traffic } from '../traffic';
import type { ServicePlan } from './plan';

const BATCH_BYTES = 256 * 1024;
/** Beyond its key and value. */
const RECORD_BYTES = 64;
const WRITE_TIMEOUT_MS = 5000;
const TRY_AGAIN_MS = 100;
const HOPELESS: number[] = [
  ERROR_CODES.MESSAGE_TOO_LARGE,
  ERROR_CODES.INVALID_RECORD,
  ERROR_CODES.OUT_OF_ORDER_SEQUENCE_NUMBER,
  ERROR_CODES.TOPIC_AUTHORIZATION_FAILED,
  ERROR_CODES.CLUSTER_AUTHORIZATION_FAILED,
];

type Transfer = InputRecord & { message: number };

interface Feed {
  /** Those that are still to be written. */
  halves: Transfer[][];
  sequence: number;
  /** The offset after the last record that was written. */
  end?: number;
  asked?: number;
  isWriting: boolean;
}

function inBatches(transfers: Transfer[]): Transfer[][] {
  const batches: Transfer[][] = [];
  let room = 0;
  for (const transfer of transfers) {
    const bytes = RECORD_BYTES + (transfer.key?.length ?? 0) + (transfer.value?.length ?? 0);
    if (bytes > room) room = batches.push([]) && BATCH_BYTES;
    batches.at(-1)?.push(transfer);
    room -= bytes;
  }
  return batches;
}

/**
 * Writes a service's input, past the proxy and beyond the reach of faults. A partition gets its first half when the
 * service first asks for it, so that one which starts at the latest offset misses nothing, and the second when it asks
 * for more, so that one which commits whole polls has a middle.
 */
export class Feeder {
  private readonly feeds = new Map<number, Feed>();
  private producer: Promise<{ producerId: number; producerEpoch: number }> | undefined;

  constructor(
    private readonly run: RunContext,
    private readonly traffic: Traffic,
    private readonly input: NonNullable<ServicePlan['input']>,
  ) {
    const { topic, records } = input;
    const partitioner = new SeededPartitioner(0);
    const partitions = traffic.topics.partitionCountOf(topic);
    for (const [index, record] of records.entries()) {
      const partition = partitioner.predict(record.key?.toString() ?? null, index, partitions);
      const feed = getOrAdd(this.feeds, partition, () => ({
        halves: [[], []],
        sequence: 0,
        isWriting: false,
      }));
      const message = traffic.numbers.ofOwnRecord(topic, record);
      feed.halves[Number(index >= records.length / 2)]?.push({ ...record, message });
    }
    for (const feed of this.feeds.values()) feed.halves = feed.halves.filter((half) => half.length > 0);
  }

  /** A partition of which there is still something to write, such as payments-0. */
  get unfed(): string | undefined {
    const [partition] = [...this.feeds].find(([, feed]) => feed.halves.length > 0 || feed.isWriting) ?? [];
    return partition === undefined ? undefined : `${this.input.topic}-${partition}`;
  }

  /** Where the input ends so far. */
  get ends(): WireOffset[] {
    const { topic } = this.input;
    return [...this.feeds].flatMap(([partition, { end }]) =>
      end === undefined ? [] : { topic, partition, offset: end },
    );
  }

  asks({ topic, partition, offset }: WireOffset): void {
    const feed = topic === this.input.topic ? this.feeds.get(partition) : undefined;
    if (!feed) return;
    feed.asked = offset;
    if (!feed.isWriting) this.feed(partition, feed).catch(this.run.fail);
  }

  private async feed(partition: number, feed: Feed): Promise<void> {
    feed.isWriting = true;
    while (feed.halves.length > 0 && Number(feed.asked) >= (feed.end ?? 0))
      for (const batch of inBatches(feed.halves.shift() ?? [])) await this.write(partition, feed, batch);
    feed.isWriting = false;
  }

  private async write(partition: number, feed: Feed, records: Transfer[]): Promise<void> {
    const { session, emit, runtime } = this.run;
    const { topic: name } = this.input;
    this.producer ??= this.persist((broker) =>
      askBroker(session, broker, InitProducerId, 1, { transactionalId: null }),
    );
    const { producerId, producerEpoch } = await this.producer;
    const header = { producerId, producerEpoch, baseSequence: feed.sequence };
    const messages = records.map(({ message }) => message);
    const batch = encodeBatch({ ...header, timestamp: runtime.clock.now(), records });
    this.traffic.expectOwn(header, this.traffic.topics.partitionOf(name, partition), messages);
    for (const span of spansOf(messages))
      emit({ type: 'unit-begun', producer: 0, ...span, transactional: false });
    const { baseOffset } = await this.persist(async (broker) => {
      const lookUp = { topics: [{ name }], allowAutoTopicCreation: false };
      const [topic] = (await askBroker(session, broker, Metadata, 8, lookUp)).topics;
      const leader = topic?.partitions.find((one) => one.partition === partition)?.leader ?? -1;
      const topics = [{ name, partitions: [{ partition, records: batch }] }];
      const answer = await askBroker(session, leader, Produce, 7, {
        acks: -1,
        timeoutMs: WRITE_TIMEOUT_MS,
        topics,
      });
      return answer.topics[0]?.partitions[0];
    });
    feed.sequence += records.length;
    feed.end = baseOffset + records.length;
    for (const span of spansOf(messages)) emit({ type: 'told', producer: 0, ...span, outcome: 'success' });
  }

  /** A broker fault may be under way, so one broker after another is asked until the answer is no error. */
  private async persist<Answer extends { errorCode: number }>(
    ask: (broker: number) => Promise<Answer | undefined>,
  ): Promise<Answer> {
    const { session, runtime, signal } = this.run;
    for (let turn = 0; ; turn++) {
      signal.throwIfAborted();
      const answer = await ask(session.brokers[turn % session.brokers.length] ?? 0).catch(() => undefined);
      if (answer?.errorCode === ERROR_CODES.NONE) return answer;
      if (answer && HOPELESS.includes(answer.errorCode))
        throw new NotJudgedError(
          `acklab could not write to ${this.input.topic}: ${errorName(answer.errorCode)}.`,
        );
      await sleep(runtime.clock, TRY_AGAIN_MS, signal);
    }
  }
}
