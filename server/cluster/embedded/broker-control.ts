import { type BrokerControl, ClusterError, type PartitionState } from '../cluster';
import type { ClusterState } from './cluster-state';
import type { TopicPartition } from './replication/topic-partition';

export function brokerControl(
  { controller, brokers, waits }: ClusterState,
  input: TopicPartition[],
): BrokerControl {
  const find = (index: number): TopicPartition => {
    const partition = input[index];
    if (!partition) throw new ClusterError(`The topic has no partition ${index}.`);
    return partition;
  };
  const isReplicated = (): boolean =>
    controller.partitions.every(
      ({ serving, replicas }) =>
        !serving ||
        replicas.every(
          ({ broker, log }) => log.end === serving.log.end || !brokers.canFetch(broker, serving.broker),
        ),
    );
  return {
    async partition(index): Promise<PartitionState> {
      const { leadership, rules } = find(index);
      return { leader: leadership.leader, isr: [...leadership.isr], replicas: [...rules.replicas] };
    },
    async leaderEnd(index): Promise<number> {
      const leader = find(index).serving;
      if (!leader) throw new ClusterError(`Partition ${index} has no leader that serves.`);
      return leader.log.end;
    },
    async awaitReplicated(): Promise<void> {
      await waits.until(isReplicated);
    },
    holdReplication(leader, followers): () => void {
      const hold = { leader, followers: [...followers] };
      controller.hold(hold);
      return () => controller.release(hold);
    },
    kill: async (broker) => controller.kill(broker),
    stop: async (broker) => controller.stop(broker),
    start: (broker) => controller.start(broker),
    async awaitElection(): Promise<void> {
      await waits.until(() => !brokers.electionPending);
    },
  };
}
