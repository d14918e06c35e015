// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, rows, string } from '../schema';

export const OffsetDelete = defineApi({ key: 47, name: 'OffsetDelete', versions: [0, 0] }, () => ({
  request: {
    groupId: string,
    topics: rows({ name: string, partitions: rows({ partition: int32 }) }),
  },
  response: {
    errorCode: int16,
    throttleTimeMs: int32,
    topics: rows({ name: string, partitions: rows({ partition: int32, errorCode: int16 }) }),
  },
}));
