import { topicIdOf } from './partition-keys';
import type { MemberIdentity, PartitionKey } from './stored';

export interface Subscriber extends MemberIdentity {
  topicIds: ReadonlySet<string>;
  /** What it was to have so far. */
  target: PartitionKey[];
}

/** Gets the partitions of each subscribed topic, by its id, and gives each subscriber its new target. */
type Assignor = (
  subscribers: Subscriber[],
  topics: ReadonlyMap<string, PartitionKey[]>,
) => Map<Subscriber, PartitionKey[]>;

/** Static members come first, so that a restart moves nothing. */
function rankOf({ memberId, groupInstanceId }: Subscriber): string {
  return groupInstanceId === null ? `1${memberId}` : `0${groupInstanceId}`;
}

/** Cuts each topic into consecutive ranges, so that equal topics are shared out alike. */
const range: Assignor = (subscribers, topics) => {
  const ranked = subscribers.toSorted((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1));
  const targets = new Map(subscribers.map((subscriber): [Subscriber, PartitionKey[]] => [subscriber, []]));
  for (const [topicId, partitions] of topics) {
    const rest = [...partitions];
    const takers = ranked.filter(({ topicIds }) => topicIds.has(topicId));
    for (const [index, taker] of takers.entries())
      targets.get(taker)?.push(...rest.splice(0, Math.ceil(rest.length / (takers.length - index))));
  }
  return targets;
};

/** Evens out the members' loads, and moves no more partitions than that takes. */
const uniform: Assignor = (subscribers, topics) => {
  const free = new Set([...topics.values()].flat());
  const shares = subscribers.map((subscriber) => ({
    subscriber,
    keys: subscriber.target.filter((key) => subscriber.topicIds.has(topicIdOf(key)) && free.delete(key)),
  }));
  type Share = (typeof shares)[number];
  const lightestFor = (key: PartitionKey): Share =>
    shares
      .filter(({ subscriber }) => subscriber.topicIds.has(topicIdOf(key)))
      .reduce((lightest, share) => (share.keys.length < lightest.keys.length ? share : lightest));
  const shedOne = ({ keys }: Share): boolean => {
    const index = keys.findLastIndex((key) => lightestFor(key).keys.length < keys.length - 1);
    for (const key of index < 0 ? [] : keys.splice(index, 1)) lightestFor(key).keys.push(key);
    return index >= 0;
  };
  for (const key of free) lightestFor(key).keys.push(key);
  while (shares.toSorted((a, b) => b.keys.length - a.keys.length).some(shedOne));
  return new Map(shares.map(({ subscriber, keys }) => [subscriber, keys]));
};

/** Kafka's two assignors on the broker's side (KIP-848). */
export const ASSIGNORS = { uniform, range };
export type AssignorName = keyof typeof ASSIGNORS;

export function isAssignor(name: string | undefined): name is AssignorName {
  return name !== undefined && Object.hasOwn(ASSIGNORS, name);
}
