// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int16, int32, nullableArray, nullableString, rows, string } from '../schema';

export const AlterPartitionReassignments = defineApi(
  { key: 45, name: 'AlterPartitionReassignments', versions: [0, 1], flexibleSince: 0 },
  () => ({
    request: {
      timeoutMs: int32.orElse(60000),
      allowReplicationFactorChange: boolean.since(1).orElse(true),
      topics: rows({ name: string, partitions: rows({ partition: int32, replicas: nullableArray(int32) }) }),
    },
    response: {
      throttleTimeMs: int32,
      allowReplicationFactorChange: boolean.since(1).orElse(true),
      errorCode: int16,
      errorMessage: nullableString,
      topics: rows({
        name: string,
        partitions: rows({ partition: int32, errorCode: int16, errorMessage: nullableString }),
      }),
    },
  }),
);
