export const BROKER_IDS = [1, 2, 3];

/** Kafka's defaults, but for those that the local cluster shortens too. */
export const SETTINGS = {
  /** From a kill to the election. Kafka takes broker.session.timeout.ms, which is seconds. */
  failoverMs: 300,
  replicaLagMs: 3000,
  maxTransactionTimeoutMs: 900_000,
  /** How long a leader tries to add its partition to a transaction that is still ending. */
  implicitAddMs: 100,
  markerTimeoutMs: 30_000,
  transactionLogMinIsr: 2,
  groupLogMinIsr: 1,
  groupWriteTimeoutMs: 5000,
  minSessionTimeoutMs: 1000,
  minHeartbeatIntervalMs: 100,
  patternRefreshMs: 10_000,
  maxSessionTimeoutMs: 1_800_000,
  maxOffsetMetadataLength: 4096,
} as const;

/** There are no ACLs, so a client that asks may do all that there is to do, as a set of bits (KIP-430). */
export const ALL_OPERATIONS = { topic: 3576, group: 3400, cluster: 8096 };
