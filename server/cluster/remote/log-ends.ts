import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { ListOffsets } from '@/server/wire/generated/list-offsets';
import { CONSUMER, DEBUGGER, EARLIEST, LATEST } from '@/server/wire/offset-queries';
import { byTopic, type Topics } from '@/server/wire/topics';
import type { Brokers, ClusterMetadata, PartitionMetadata } from './brokers';

export type TopicPartition = PartitionMetadata & { topic: string };

export function partitionsIn({ topics }: ClusterMetadata): TopicPartition[] {
  return topics.flatMap(({ name, partitions }) =>
    partitions
      .map((partition) => ({ ...partition, topic: name ?? '' }))
      .sort((a, b) => a.partition - b.partition),
  );
}

/** Finds a partition's row in a response. */
export function rowOf<Row extends { partition: number }>(
  topics: Topics<Row>,
  { topic, partition }: TopicPartition,
): Row | undefined {
  return topics.find(({ name }) => name === topic)?.partitions.find((row) => row.partition === partition);
}

async function listOffsets(
  brokers: Brokers,
  broker: number,
  replicaId: number,
  partitions: TopicPartition[],
  timestamp = LATEST,
): Promise<({ errorCode: number; offset: number } | undefined)[]> {
  if (partitions.length === 0) return [];
  const { topics } = await brokers.call(broker, ListOffsets, 5, {
    replicaId,
    topics: byTopic(partitions, ({ partition, leaderEpoch }) => ({
      partition,
      currentLeaderEpoch: leaderEpoch,
      timestamp,
    })),
  });
  return partitions.map((partition) => rowOf(topics, partition));
}

/** Where this broker's own copy of each partition ends; undefined where it is in another leader epoch. */
export async function logEnds(
  brokers: Brokers,
  broker: number,
  partitions: TopicPartition[],
): Promise<(number | undefined)[]> {
  const rows = await listOffsets(brokers, broker, DEBUGGER, partitions);
  return rows.map((row) => (row?.errorCode === 0 ? row.offset : undefined));
}

/** The first offset that the leader has not deleted. */
export async function logStart(brokers: Brokers, partition: TopicPartition): Promise<number | undefined> {
  const [row] = await listOffsets(brokers, partition.leader, CONSUMER, [partition], EARLIEST);
  return row?.errorCode === 0 ? row.offset : undefined;
}

/** Whether each of these partitions that has a leader is served by it. */
export async function leadersServe(brokers: Brokers, partitions: TopicPartition[]): Promise<boolean> {
  const leaders = new Set(partitions.map(({ leader }) => leader).filter((leader) => leader >= 0));
  const answers = await Promise.all(
    [...leaders].map((broker) => {
      const led = partitions.filter(({ leader }) => leader === broker);
      return listOffsets(brokers, broker, CONSUMER, led);
    }),
  );
  // A new leader takes writes even while its high watermark is too old to tell.
  return answers
    .flat()
    .every((row) => row?.errorCode === 0 || row?.errorCode === ERROR_CODES.OFFSET_NOT_AVAILABLE);
}

/** The partitions of these topics, if all these brokers know each topic and agree on its leaders. */
export async function agreedPartitions(
  brokers: Brokers,
  among: number[],
  topics: string[],
): Promise<{ partitions: TopicPartition[]; views: ClusterMetadata[] } | undefined> {
  const views = await Promise.all(among.map((broker) => brokers.metadata(topics, broker)));
  if (views.some((view) => view.topics.some(({ errorCode }) => errorCode !== 0))) return undefined;
  const lists = views.map(partitionsIn);
  const leaderships = lists.map((list) =>
    list
      .map(({ topic, partition, leaderEpoch, isr }) => `${topic} ${partition} ${leaderEpoch} ${isr}`)
      .sort()
      .join(),
  );
  return new Set(leaderships).size > 1 ? undefined : { partitions: lists[0] ?? [], views };
}

export function isWhole({ leader, isr, replicas }: PartitionMetadata): boolean {
  return leader >= 0 && isr.length === replicas.length;
}
