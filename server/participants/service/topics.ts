import pLimit from 'p-limit';
import { getOrAdd } from '@/lib/collections';
import type { Emit, PartitionAnswer } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { LIMITS } from '@/lib/limits';
import type { AdoptedLog, ClusterSession } from '@/server/cluster/cluster';

/** Why a missing topic is created: its client asked for that, or only asked about one that --topic names. */
export type Creation = 'asked-for' | 'offered';

export interface TopicOptions {
  session: ClusterSession;
  log: AdoptedLog;
  emit: Emit;
  fail(error: unknown): void;
}

/** The topics that a client of the user's writes to, which become the run's input as it names them. */
export class Topics {
  /** These two by the run's number for each partition. */
  readonly partitionNames: string[] = [];
  private readonly firstOffsets: number[] = [];
  /** Those that the client made itself, to its own measure. */
  readonly createdByClient = new Set<string>();
  private readonly numbers = new Map<string, number[]>();
  /** Created unasked and still empty, so the client may yet create them itself. */
  private readonly offered = new Set<string>();
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly options: TopicOptions) {}

  partitionOf(topic: string, partition: number): number {
    return this.numbers.get(topic)?.[partition] ?? -1;
  }

  /** To a run, every log begins at offset 0. */
  fromFirstOffsets(answers: PartitionAnswer[]): PartitionAnswer[] {
    return answers.map(({ offset, ...answer }) => ({
      ...answer,
      offset: offset < 0 ? offset : offset - (this.firstOffsets[answer.partition] ?? 0),
    }));
  }

  /** Null if there is nothing to wait for. */
  offer(topic: string, creation: Creation): Promise<void> | null {
    if (this.numbers.has(topic)) return null;
    return this.inTurn(async () => {
      if (this.numbers.has(topic)) return;
      await this.take(topic, true);
      if (creation === 'offered' && !this.createdByClient.has(topic)) this.offered.add(topic);
    });
  }

  /** Also finds the partitions that a topic has gained. */
  adopt(topic: string): Promise<void> {
    return this.inTurn(() => this.take(topic, false));
  }

  written(topic: string): void {
    this.offered.delete(topic);
  }

  makeWayFor(topic: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.offered.has(topic)) await this.release(topic, true);
    });
  }

  beforeDeletion(): Promise<void> {
    return this.inTurn(() => this.options.session.catchUp());
  }

  /** A topic of the same name is a new one from here on. */
  deleted(topic: string): Promise<void> {
    this.createdByClient.delete(topic);
    this.numbers.delete(topic);
    return this.inTurn(() => this.release(topic, false));
  }

  private async release(topic: string, remove: boolean): Promise<void> {
    this.numbers.delete(topic);
    this.offered.delete(topic);
    await this.options.session.release(topic, remove);
  }

  private async take(topic: string, create: boolean): Promise<void> {
    const { session, log, emit } = this.options;
    for (const { partition, number, firstOffset } of await session.adopt(topic, log, create)) {
      if (number >= LIMITS.watchedPartitions) {
        const limit = LIMITS.watchedPartitions.toLocaleString('en');
        throw new NotJudgedError(
          `The client's topics have more than ${limit} partitions, which is the limit.`,
        );
      }
      const name = `${topic}-${partition}`;
      getOrAdd(this.numbers, topic, () => []).push(number);
      this.partitionNames[number] = name;
      this.firstOffsets[number] = firstOffset;
      emit({ type: 'partition-adopted', partition: number, name, firstOffset });
    }
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    return this.oneAtATime(change).catch(this.options.fail);
  }
}
