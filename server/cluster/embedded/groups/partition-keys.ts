import { getOrAdd } from '@/lib/collections';
import type { Controller } from '../replication/controller';
import type { PartitionKey } from './stored';

export function keysOf(topics: { topicId: string; partitions: number[] }[]): PartitionKey[] {
  return topics.flatMap(({ topicId, partitions }) =>
    partitions.map((index): PartitionKey => `${topicId} ${index}`),
  );
}

/** Leaves out the topics that do not exist. */
export function keysOfNamed(
  topics: { name: string; partitions: number[] }[],
  controller: Controller,
): PartitionKey[] {
  return keysOf(
    topics.flatMap(({ name, partitions }) => {
      const topicId = controller.topics.get(name)?.id;
      return topicId ? { topicId, partitions } : [];
    }),
  );
}

export function topicIdOf(key: PartitionKey): string {
  return key.slice(0, key.indexOf(' '));
}

export function topicsOf(keys: Iterable<PartitionKey>): { topicId: string; partitions: number[] }[] {
  const byId = new Map<string, number[]>();
  for (const key of keys) getOrAdd(byId, topicIdOf(key), () => []).push(Number(key.slice(key.indexOf(' '))));
  return [...byId].map(([topicId, partitions]) => ({
    topicId,
    partitions: partitions.sort((a, b) => a - b),
  }));
}

/** Leaves out the topics that were deleted. */
export function namedTopicsOf(
  keys: Iterable<PartitionKey>,
  controller: Controller,
): { name: string; topicId: string; partitions: number[] }[] {
  return topicsOf(keys).flatMap((topic) => {
    const name = controller.topicsById.get(topic.topicId)?.name;
    return name ? { ...topic, name } : [];
  });
}
