/** The replicas of each partition. Partition p begins at the (p mod n)-th of the n brokers, which leads it. */
export function spreadReplicas(partitions: number, replicationFactor: number, brokers: number[]): number[][] {
  return Array.from({ length: partitions }, (_, partition) => {
    const first = partition % brokers.length;
    return [...brokers.slice(first), ...brokers.slice(0, first)].slice(0, replicationFactor);
  });
}

/** Kafka would place the coordinators at random. On acklab's own clusters they sit alike, so a crash hits them alike. */
export const COORDINATOR_REPLICAS = { transactions: [2, 3, 1], groups: [3, 1, 2] };
