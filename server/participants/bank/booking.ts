import type { ConsumerSettings } from '@/lib/core/scenario/types';
import type { ClientRecord, Consumer, Position, Producer } from '@/server/clients/driver';
import type { RunNames } from '@/server/cluster/cluster';

export interface Delivered extends Position {
  message: number;
}

type Step = 'book' | 'output' | 'between';

/** The world outside Kafka, as one consumer sees it. */
export interface BookingContext {
  settings: ConsumerSettings;
  names: RunNames;
  book(record: Delivered): void;
  /** Between booking and committing, in whichever order they come. It throws if the consumer dies there. */
  between(record: Delivered): Promise<void>;
  awaitMarkers(): Promise<void>;
}

/**
 * Books, writes and commits in the order that `commit` names, for one process. The Java client finds a moved
 * coordinator and keeps its position. KafkaJS asks the old one until it gives up, and its replacement reads from the
 * last commit, so the process must know what it has done.
 */
export class Booking {
  private unfinished: Delivered | undefined;
  /** The message by partition and offset. After an unclean election, an offset can hold another one. */
  private readonly done: Record<Step, number[][]> = { book: [], output: [], between: [] };

  constructor(private readonly context: BookingContext) {}

  /** The record that was under way may be committed already, and would then never come again. */
  get resumeAt(): Position | undefined {
    return this.context.settings.commit === 'before' ? this.unfinished : undefined;
  }

  async handle(
    record: Delivered,
    content: ClientRecord,
    consumer: Consumer,
    producer: Producer,
  ): Promise<void> {
    const { context } = this;
    const { settings, names } = context;
    const next = { partition: record.partition, offset: record.offset + 1 };
    const send = (): Promise<void> => producer.send(names.output, [content]);
    const book = (): Promise<void> => this.once('book', record, () => context.book(record));
    const between = (): Promise<void> => this.once('between', record, () => context.between(record));
    const write = (): Promise<void> => this.once('output', record, () => settings.output && send());

    this.unfinished = record;
    if (settings.commit === 'transaction') {
      await context.awaitMarkers();
      await producer.begin();
      await book();
      await send();
      await between();
      await producer.sendOffset(names.group, names.input, next);
      await producer.commit();
    } else if (settings.commit === 'before') {
      await consumer.commit(next);
      await between();
      await book();
      await write();
    } else {
      await book();
      await write();
      await between();
      if (settings.commit === 'after') await consumer.commit(next);
    }
    this.unfinished = undefined;
  }

  private async once(
    step: Step,
    { message, partition, offset }: Delivered,
    work: () => unknown,
  ): Promise<void> {
    const done = this.done[step][partition] ?? [];
    this.done[step][partition] = done;
    if (done[offset] === message) return;
    await work();
    done[offset] = message;
  }
}
