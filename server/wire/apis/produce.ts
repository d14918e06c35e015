import { defineApi } from '../api';
import { byPartition, int16, int32, int64, nullableBytes, nullableString, rows } from '../schema';

/** From version 10 the response's own `tags` may hold brokers' addresses, under tag 0. */
export const Produce = defineApi({
  key: 0,
  name: 'Produce',
  versions: [3, 12],
  flexibleSince: 9,
  request: {
    transactionalId: nullableString,
    acks: int16,
    timeoutMs: int32,
    topics: byPartition({ partition: int32, records: nullableBytes }),
  },
  response: {
    topics: byPartition({
      partition: int32,
      errorCode: int16,
      baseOffset: int64.orElse(-1),
      logAppendTimeMs: int64.orElse(-1),
      logStartOffset: int64.since(5).orElse(-1),
      recordErrors: rows({ batchIndex: int32, message: nullableString }).since(8),
      errorMessage: nullableString.since(8),
    }),
    throttleTimeMs: int32,
  },
});
