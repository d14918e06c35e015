import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Replica } from '../replication/partition';
import type { TopicPartition } from '../replication/topic-partition';
import type { BatchLog } from '../storage/batch-log';
import type { Broker } from './handler';

export interface Local {
  partition: TopicPartition;
  replica: Replica<BatchLog>;
}

/** This broker's replica of the partition, or the error code. A client that names a leader epoch must be up to date (KIP-320). */
export function localReplica(
  { id, cluster }: Broker,
  topic: string,
  asked: { partition: number; currentLeaderEpoch?: number },
  mustLead: boolean,
): Local | number {
  const partition = cluster.controller.find(topic, asked.partition);
  if (!partition) return ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION;
  const replica = partition.replicaOn(id);
  if (!replica) return ERROR_CODES.NOT_LEADER_OR_FOLLOWER;
  const { currentLeaderEpoch = -1 } = asked;
  if (currentLeaderEpoch > partition.leaderEpoch) return ERROR_CODES.UNKNOWN_LEADER_EPOCH;
  if (currentLeaderEpoch >= 0 && currentLeaderEpoch < partition.leaderEpoch)
    return ERROR_CODES.FENCED_LEADER_EPOCH;
  return mustLead && replica !== partition.serving
    ? ERROR_CODES.NOT_LEADER_OR_FOLLOWER
    : { partition, replica };
}

/** Tells a client that has come to the wrong broker who leads, and where that one listens (KIP-951). */
export class Redirects {
  private readonly leaders = new Set<number>();

  constructor(private readonly broker: Broker) {}

  leaderFor(
    errorCode: number,
    topic: string,
    index: number,
  ): { leader: number; leaderEpoch: number } | undefined {
    if (errorCode !== ERROR_CODES.NOT_LEADER_OR_FOLLOWER && errorCode !== ERROR_CODES.FENCED_LEADER_EPOCH)
      return undefined;
    const partition = this.broker.cluster.controller.find(topic, index);
    if (!partition) return undefined;
    const { leader } = partition.leadership;
    if (leader !== null) this.leaders.add(leader);
    return { leader: leader ?? -1, leaderEpoch: partition.leaderEpoch };
  }

  get nodeEndpoints(): { nodeId: number; host: string; port: number }[] {
    return [...this.leaders].map((nodeId) => ({ nodeId, ...this.broker.addressOf(nodeId) }));
  }
}
