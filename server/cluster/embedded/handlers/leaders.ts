import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AlterPartitionReassignments } from '@/server/wire/generated/alter-partition-reassignments';
import { ElectLeaders } from '@/server/wire/generated/elect-leaders';
import { mapPartitions } from '@/server/wire/topics';
import { refusal } from '../refusal';
import type { TopicPartition } from '../replication/topic-partition';
import { handler } from './handler';

const PREFERRED = 0;

/** AlterPartitionReassignments (KIP-455), as far as it puts a partition's replicas in another order. */
export const alterPartitionReassignments = handler(
  AlterPartitionReassignments,
  1,
  (request, { cluster }) => ({
    allowReplicationFactorChange: request.allowReplicationFactorChange,
    topics: mapPartitions(request.topics, ({ partition, replicas }, topic) => {
      const found = cluster.controller.find(topic, partition);
      if (!found) return { partition, errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
      if (!replicas) return { partition, errorCode: ERROR_CODES.NO_REASSIGNMENT_IN_PROGRESS };
      if (replicas.toSorted().join() !== found.rules.replicas.toSorted().join()) {
        const reason = 'The embedded cluster only reorders replicas. Use --cluster local to move them.';
        return { partition, ...refusal('INVALID_REPLICA_ASSIGNMENT', reason) };
      }
      found.reconfigure(replicas);
      return { partition };
    }),
  }),
);

/** ElectLeaders (KIP-183): unclean elections from version 1 (KIP-460). */
export const electLeaders = handler(
  ElectLeaders,
  2,
  ({ topics, electionType }, { cluster: { controller } }) => {
    const all = [...controller.topics].map(([name, { partitions }]) => ({
      name,
      partitions: [...partitions.keys()],
    }));
    const results = mapPartitions(topics ?? all, (partition, topic) => ({
      partition,
      errorCode: elect(controller.find(topic, partition), electionType),
    }));
    const isNews = ({ errorCode }: { errorCode: number }): boolean =>
      errorCode !== ERROR_CODES.ELECTION_NOT_NEEDED;
    return {
      topics: topics
        ? results
        : results.map((one) => ({ ...one, partitions: one.partitions.filter(isNews) })),
    };
  },
);

function elect(partition: TopicPartition | undefined, type: number): number {
  if (!partition) return ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION;
  const isMet = (): boolean =>
    type === PREFERRED
      ? partition.leadership.leader === partition.rules.replicas[0]
      : partition.leadership.leader !== null;
  if (isMet()) return ERROR_CODES.ELECTION_NOT_NEEDED;
  partition.elect(type === PREFERRED ? 'preferred' : 'unclean');
  if (isMet()) return ERROR_CODES.NONE;
  return type === PREFERRED
    ? ERROR_CODES.PREFERRED_LEADER_NOT_AVAILABLE
    : ERROR_CODES.ELIGIBLE_LEADERS_NOT_AVAILABLE;
}
