// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, nullableString, rows, string, uint16, uuid } from '../schema';

export const DescribeQuorum = defineApi(
  { key: 55, name: 'DescribeQuorum', versions: [0, 2], flexibleSince: 0 },
  () => ({
    request: {
      topics: rows({ name: string, partitions: rows({ partition: int32 }) }),
    },
    response: {
      errorCode: int16,
      errorMessage: nullableString.since(2),
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          errorCode: int16,
          errorMessage: nullableString.since(2),
          leader: int32,
          leaderEpoch: int32,
          highWatermark: int64,
          currentVoters: rows({
            replicaId: int32,
            replicaDirectoryId: uuid.since(2),
            logEndOffset: int64,
            lastFetchTimestamp: int64.since(1).orElse(-1),
            lastCaughtUpTimestamp: int64.since(1).orElse(-1),
          }),
          observers: rows({
            replicaId: int32,
            replicaDirectoryId: uuid.since(2),
            logEndOffset: int64,
            lastFetchTimestamp: int64.since(1).orElse(-1),
            lastCaughtUpTimestamp: int64.since(1).orElse(-1),
          }),
        }),
      }),
      nodes: rows({ nodeId: int32, listeners: rows({ name: string, host: string, port: uint16 }) }).since(2),
    },
  }),
);
