// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int8, int16, int32, nullableString, rows, string } from '../schema';

export const AlterConfigs = defineApi(
  { key: 33, name: 'AlterConfigs', versions: [0, 2], flexibleSince: 2 },
  () => ({
    request: {
      resources: rows({ type: int8, name: string, configs: rows({ name: string, value: nullableString }) }),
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
