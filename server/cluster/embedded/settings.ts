export const BROKER_IDS = [1, 2, 3];

/** Kafka's defaults, but for those that the local cluster shortens too. */
export const SETTINGS = {
  /** From a kill to the election. Kafka takes broker.session.timeout.ms, which is seconds. */
  failoverMs: 300,
  replicaLagMs: 3000,
  maxBatchBytes: 1_048_588,
  maxTimestampAheadMs: 3_600_000,
  maxTransactionTimeoutMs: 900_000,
  markerTimeoutMs: 30_000,
  transactionLogMinIsr: 2,
  groupLogMinIsr: 1,
  groupWriteTimeoutMs: 5000,
  minSessionTimeoutMs: 1000,
  maxSessionTimeoutMs: 1_800_000,
  maxOffsetMetadataLength: 4096,
} as const;
