// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, nullableBytes, nullableString, rows, string, struct, uuid } from '../schema';

export const Produce = defineApi({ key: 0, name: 'Produce', versions: [3, 13], flexibleSince: 9 }, () => ({
  request: {
    transactionalId: nullableString,
    acks: int16,
    timeoutMs: int32,
    topics: rows({
      name: string.until(12),
      topicId: uuid.since(13),
      partitions: rows({ partition: int32, records: nullableBytes }),
    }),
  },
  response: {
    topics: rows({
      name: string.until(12),
      topicId: uuid.since(13),
      partitions: rows({
        partition: int32,
        errorCode: int16,
        baseOffset: int64.orElse(-1),
        logAppendTimeMs: int64.orElse(-1),
        logStartOffset: int64.since(5).orElse(-1),
        recordErrors: rows({ batchIndex: int32, batchIndexErrorMessage: nullableString }).since(8),
        errorMessage: nullableString.since(8),
        currentLeader: struct({ leader: int32.orElse(-1), leaderEpoch: int32.orElse(-1) })
          .since(10)
          .tagged(0),
      }),
    }),
    throttleTimeMs: int32,
    nodeEndpoints: rows({
      nodeId: int32,
      host: string,
      port: int32,
      rack: nullableString,
    })
      .since(10)
      .tagged(0),
  },
}));
