import pLimit from 'p-limit';
import { getOrAdd } from '@/lib/collections';
import type { AdoptedRole, Emit, PartitionAnswer } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { LIMITS } from '@/lib/limits';
import type { AdoptedLog, ClusterSession } from '@/server/cluster/cluster';
import type { WireOffset } from '@/server/proxy/readers/reader';

/** Why a missing topic is created: its client asked for that, or only asked about one that --topic names. */
export type Creation = 'asked-for' | 'offered';

export interface TopicOptions {
  session: ClusterSession;
  log: AdoptedLog;
  roleOf(topic: string): AdoptedRole;
  emit: Emit;
  fail(error: unknown): void;
}

/** The topics that a client of the user's writes to, which become part of the run as it names them. */
export class Topics {
  /** These three by the run's number for each partition. */
  readonly roles: AdoptedRole[] = [];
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

  partitionCountOf(topic: string): number {
    return this.numbers.get(topic)?.length ?? 0;
  }

  /** As events count it, if it is part of the run's input. An offset from before the run is negative. */
  inInput({ topic, partition: own, offset }: WireOffset): { partition: number; offset: number } | undefined {
    const partition = this.partitionOf(topic, own);
    if (this.roles[partition] !== 'input') return undefined;
    return { partition, offset: offset - (this.firstOffsets[partition] ?? 0) };
  }

  /** Creates it before the client starts, which may yet do that to its own measure. */
  async provide(topic: string): Promise<void> {
    await this.options.session.provide(topic);
    this.offered.add(topic);
  }

  /** Creates and watches a topic that the run cannot do without. */
  async require(topic: string): Promise<void> {
    await this.options.session.provide(topic);
    await this.take(topic, false);
    if (!this.numbers.has(topic))
      throw new NotJudgedError(
        `The topic ${JSON.stringify(topic)} does not exist, and acklab could not create it.`,
      );
  }

  /** To a run, every log begins at offset 0. */
  fromFirstOffsets(answers: PartitionAnswer[]): PartitionAnswer[] {
    return answers.map(({ partition, error, offset }) => ({
      partition,
      error,
      offset: offset < 0 ? offset : offset - (this.firstOffsets[partition] ?? 0),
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
    const { session, log, emit, roleOf } = this.options;
    const role = roleOf(topic);
    for (const { partition, number, firstOffset } of await session.adopt(topic, log, create, role)) {
      if (number >= LIMITS.watchedPartitions) {
        const limit = LIMITS.watchedPartitions.toLocaleString('en');
        throw new NotJudgedError(
          `The client's topics have more than ${limit} partitions, which is the limit.`,
        );
      }
      const name = `${topic}-${partition}`;
      getOrAdd(this.numbers, topic, () => []).push(number);
      this.roles[number] = role;
      this.partitionNames[number] = name;
      this.firstOffsets[number] = firstOffset;
      emit({ type: 'partition-adopted', partition: number, topic: role, name, firstOffset });
    }
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    return this.oneAtATime(change).catch(this.options.fail);
  }
}
