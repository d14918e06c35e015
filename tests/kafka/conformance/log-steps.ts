import fc from 'fast-check';
import { errorName } from '@/lib/core/kafka/errors';
import { AlterPartitionReassignments } from '@/server/wire/generated/alter-partition-reassignments';
import { ElectLeaders } from '@/server/wire/generated/elect-leaders';
import { Fetch } from '@/server/wire/generated/fetch';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { OffsetForLeaderEpoch } from '@/server/wire/generated/offset-for-leader-epoch';
import { Produce } from '@/server/wire/generated/produce';
import { decodeBatchHeader, encodeBatch, splitBatches } from '@/server/wire/record-batch';
import { weighted } from './drawing';
import { firstRow, type Line, TIMEOUT_MS, told, until } from './line';

const READ_COMMITTED = 1;
const DEBUGGER = -2;
export const TWO_SMALL_BATCHES = 200;

/** How far the leader epoch that a request names is from the true one. Null names none. */
type EpochError = -1 | 0 | 1 | null;

/** What can be asked of any partition, whoever has written to it. */
export type LogStep = { partition: number } & (
  | {
      op: 'read';
      from: number;
      maxBytes: number;
      epochError: EpochError;
      lastFetchedEpoch: number;
      version: number;
    }
  | { op: 'find-offset'; timestamp: number; committed: boolean; epochError: EpochError }
  | { op: 'end-of-epoch'; epoch: number; epochError: EpochError }
  | { op: 'move-leader' | 'write-to-follower' }
);

export const READ_ALL = {
  op: 'read',
  from: 0,
  maxBytes: 1 << 20,
  epochError: null,
  lastFetchedEpoch: -1,
  version: 18,
} as const;

export function logSteps(
  partition: fc.Arbitrary<number>,
  timestamp: fc.Arbitrary<number>,
): fc.Arbitrary<LogStep> {
  const epochError = weighted<EpochError>([4, null], [4, 0], [1, -1], [1, 1]);
  const epoch = fc.integer({ min: -1, max: 3 });
  const read = fc.record({
    op: fc.constant('read' as const),
    partition,
    from: fc.oneof(fc.constant(0), fc.nat(12)),
    maxBytes: fc.constantFrom(1, TWO_SMALL_BATCHES, 3000, 1 << 20),
    epochError,
    lastFetchedEpoch: fc.oneof({ weight: 3, arbitrary: fc.constant(-1) }, { weight: 1, arbitrary: epoch }),
    version: weighted([3, 18], [1, 12], [1, 4]),
  });
  return fc.oneof(
    { weight: 5, arbitrary: read },
    {
      weight: 2,
      arbitrary: fc.record({
        op: fc.constant('find-offset' as const),
        partition,
        timestamp,
        committed: fc.boolean(),
        epochError,
      }),
    },
    {
      weight: 2,
      arbitrary: fc.record({ op: fc.constant('end-of-epoch' as const), partition, epoch, epochError }),
    },
    {
      weight: 3,
      arbitrary: fc.record({ op: weighted([2, 'move-leader'], [1, 'write-to-follower']), partition }),
    },
  );
}

interface Place {
  replicas: number[];
  leaderEpoch: number;
}

/** One topic's logs. Each step first waits until what was written is replicated, so timing decides no answer. */
export class Logs {
  private readonly places = new Map<number, Place>();

  constructor(
    private readonly line: Line,
    private readonly topic: { name: string; topicId: string },
    /** Producer ids differ from cluster to cluster, and so do the brokers' timestamps. */
    private readonly naming: {
      owner(producerId: number): string | undefined;
      time(timestamp: number): unknown;
    },
  ) {}

  leaderOf(partition: number): number {
    return this.placeOf(partition).replicas[0] ?? 0;
  }

  rows<Row>(row: Row): { name: string; topicId: string; partitions: Row[] }[] {
    return [{ ...this.topic, partitions: [row] }];
  }

  async perform(step: LogStep): Promise<string> {
    const { line } = this;
    const { partition } = step;
    const leader = this.leaderOf(partition);
    await this.replicated(partition);
    const error = 'epochError' in step ? step.epochError : null;
    const currentLeaderEpoch = error === null ? -1 : this.placeOf(partition).leaderEpoch + error;
    switch (step.op) {
      case 'read':
        return this.read(step, currentLeaderEpoch);
      case 'find-offset': {
        const topics = this.rows({ partition, currentLeaderEpoch, timestamp: step.timestamp });
        const row = firstRow(
          await line.call(leader, ListOffsets, { isolationLevel: Number(step.committed), topics }),
        );
        return told(row, { timestamp: this.naming.time(row.timestamp) });
      }
      case 'end-of-epoch': {
        const topics = this.rows({ partition, currentLeaderEpoch, leaderEpoch: step.epoch });
        return told(firstRow(await line.call(leader, OffsetForLeaderEpoch, { replicaId: -1, topics })));
      }
      case 'write-to-follower': {
        const topics = this.rows({
          partition,
          records: encodeBatch({ timestamp: Date.now(), records: [{}] }),
        });
        const answer = await line.call((leader % 3) + 1, Produce, { acks: 1, timeoutMs: TIMEOUT_MS, topics });
        const row = firstRow(answer);
        return `${told(row)} ${JSON.stringify(row.currentLeader)} at ${answer.nodeEndpoints.map(({ nodeId }) => nodeId)}`;
      }
      default:
        return this.moveLeader(partition);
    }
  }

  /** Resolves once the high watermark has reached the end, and every follower has, under the present leader. */
  async replicated(partition: number): Promise<void> {
    const { replicas, leaderEpoch: currentLeaderEpoch } = this.placeOf(partition);
    const topics = this.rows({ partition, currentLeaderEpoch, timestamp: -1 });
    const endOn = async (broker: number, replicaId: number): Promise<number> =>
      firstRow(await this.line.call(broker, ListOffsets, { replicaId, topics })).offset;
    await until('replication', async () => {
      const ends = await Promise.all([
        endOn(this.leaderOf(partition), -1),
        ...replicas.map((broker) => endOn(broker, DEBUGGER)),
      ]);
      return ends.every((end) => end >= 0 && end === ends[0]);
    });
  }

  private async read(step: Extract<LogStep, { op: 'read' }>, currentLeaderEpoch: number): Promise<string> {
    const { partition, from: fetchOffset, maxBytes, lastFetchedEpoch, version } = step;
    const topics = this.rows({ partition, currentLeaderEpoch, fetchOffset, lastFetchedEpoch, maxBytes });
    const row = firstRow(
      await this.line.call(
        this.leaderOf(partition),
        Fetch,
        { isolationLevel: READ_COMMITTED, topics },
        version,
      ),
    );
    if (row.errorCode) return `${told(row)} ${JSON.stringify(row.currentLeader)}`;
    const batches = splitBatches(row.records).map((batch) => {
      const { baseOffset, leaderEpoch, compression, logAppendTime, maxTimestamp } = decodeBatchHeader(batch);
      return `@${baseOffset} e${leaderEpoch} ${compression} ${logAppendTime} ${this.naming.time(maxTimestamp)}`;
    });
    const abortedTransactions = row.abortedTransactions?.map(
      ({ producerId, firstOffset }) => `${this.naming.owner(producerId)}@${firstOffset}`,
    );
    return `${row.divergingEpoch.epoch < 0 ? '' : 'DIVERGED '}${told(row, { records: batches, abortedTransactions })}`;
  }

  /** As an operator does it: another replica is put first, and then elected. */
  private async moveLeader(partition: number): Promise<string> {
    const { line } = this;
    const [former = 0, ...others] = this.placeOf(partition).replicas;
    const replicas = [...others, former];
    const seen = async (
      fits: (state: { replicas: number[]; leader: number; isr: number[] }) => boolean,
    ): Promise<number> => {
      const { partitions } = await line.topic(this.topic.name, (view) =>
        view.partitions.some((one) => one.partition === partition && fits(one)),
      );
      return partitions.find((one) => one.partition === partition)?.leaderEpoch ?? -1;
    };
    const reordered = firstRow(
      await line.call(1, AlterPartitionReassignments, { topics: this.rows({ partition, replicas }) }),
    );
    await seen((state) => state.replicas[0] === replicas[0] && state.isr.length === replicas.length);
    const elected = firstRow(await line.call(1, ElectLeaders, { topics: this.rows(partition) }));
    const leaderEpoch = await seen(({ leader }) => leader === replicas[0]);
    this.places.set(partition, { replicas, leaderEpoch });
    await this.replicated(partition);
    return `${errorName(reordered.errorCode)} ${errorName(elected.errorCode)} MOVED in epoch ${leaderEpoch}`;
  }

  private placeOf(partition: number): Place {
    return (
      this.places.get(partition) ?? {
        replicas: [0, 1, 2].map((step) => ((partition + step) % 3) + 1),
        leaderEpoch: 0,
      }
    );
  }
}
