// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int8, int16, int32, nullableString, rows, string } from '../schema';

export const IncrementalAlterConfigs = defineApi(
  { key: 44, name: 'IncrementalAlterConfigs', versions: [0, 1], flexibleSince: 1 },
  () => ({
    request: {
      resources: rows({
        type: int8,
        name: string,
        configs: rows({ name: string, operation: int8, value: nullableString }),
      }),
      validateOnly: boolean,
    },
    response: {
      throttleTimeMs: int32,
      resources: rows({
        errorCode: int16,
        errorMessage: nullableString,
        type: int8,
        name: string,
      }),
    },
  }),
);
