// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, boolean, int16, int32, nullableArray, nullableString, rows, string, struct } from '../schema';

export const CreatePartitions = defineApi(
  { key: 37, name: 'CreatePartitions', versions: [0, 3], flexibleSince: 2 },
  () => ({
    request: {
      topics: rows({
        name: string,
        count: int32,
        assignments: nullableArray(struct({ replicas: array(int32) })),
      }),
      timeoutMs: int32,
      validateOnly: boolean,
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({ name: string, errorCode: int16, errorMessage: nullableString }),
    },
  }),
);
