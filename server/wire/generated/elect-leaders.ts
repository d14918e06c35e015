// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int8, int16, int32, nullableArray, nullableString, rows, string, struct } from '../schema';

export const ElectLeaders = defineApi(
  { key: 43, name: 'ElectLeaders', versions: [0, 2], flexibleSince: 2 },
  () => ({
    request: {
      electionType: int8.since(1),
      topics: nullableArray(struct({ name: string, partitions: array(int32) })),
      timeoutMs: int32.orElse(60000),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16.since(1),
      topics: rows({
        name: string,
        partitions: rows({ partition: int32, errorCode: int16, errorMessage: nullableString }),
      }),
    },
  }),
);
