import { uuid } from './schema';

export const NO_TOPIC_ID = uuid.fallback;

/** How requests and responses list partitions: nested under their topics. A version has names or ids, not both. */
export type Topics<Row> = { name: string; topicId?: string; partitions: Row[] }[];

export function partitionKey({ topic, partition }: { topic: string; partition: number }): string {
  return `${topic} ${partition}`;
}

/** Fills in the names of topics that come by id. That of an unknown id stays empty. */
export function withNames<Row>(topics: Topics<Row>, nameOf: (id: string) => string | undefined): Topics<Row> {
  return topics.map((topic) =>
    topic.name ? topic : { ...topic, name: nameOf(topic.topicId ?? NO_TOPIC_ID) ?? '' },
  );
}

export function byTopic<Partition extends { topic: string }, Row>(
  partitions: Partition[],
  toRow: (partition: Partition) => Row,
): Topics<Row> {
  return [...new Set(partitions.map(({ topic }) => topic))].map((name) => ({
    name,
    partitions: partitions.filter(({ topic }) => topic === name).map(toRow),
  }));
}

/** Builds the topics of a response from those of its request. */
export function mapPartitions<Asked, Answered>(
  topics: Topics<Asked>,
  answer: (asked: Asked, topic: string) => Answered,
): Topics<Answered> {
  return topics.map(({ name, topicId, partitions }) => ({
    name,
    topicId,
    partitions: partitions.map((asked) => answer(asked, name)),
  }));
}

export function flatPartitions<Row, Flat>(
  topics: Topics<Row>,
  toFlat: (row: Row, topic: string) => Flat,
): Flat[] {
  // Not `flatMap`, which is many times slower, on the way of every request.
  const flat: Flat[] = [];
  for (const { name, partitions } of topics) for (const row of partitions) flat.push(toFlat(row, name));
  return flat;
}
