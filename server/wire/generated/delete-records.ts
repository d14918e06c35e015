// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, rows, string } from '../schema';

export const DeleteRecords = defineApi(
  { key: 21, name: 'DeleteRecords', versions: [0, 2], flexibleSince: 2 },
  () => ({
    request: {
      topics: rows({ name: string, partitions: rows({ partition: int32, offset: int64 }) }),
      timeoutMs: int32,
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        name: string,
        partitions: rows({ partition: int32, lowWatermark: int64.orElse(-1), errorCode: int16 }),
      }),
    },
  }),
);
