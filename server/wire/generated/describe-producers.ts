// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, int64, nullableString, rows, string } from '../schema';

export const DescribeProducers = defineApi(
  { key: 61, name: 'DescribeProducers', versions: [0, 0], flexibleSince: 0 },
  () => ({
    request: {
      topics: rows({ name: string, partitions: array(int32) }),
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        name: string,
        partitions: rows({
          partition: int32,
          errorCode: int16,
          errorMessage: nullableString,
          producers: rows({
            producerId: int64,
            producerEpoch: int32,
            lastSequence: int32.orElse(-1),
            lastTimestamp: int64.orElse(-1),
            coordinatorEpoch: int32,
            currentTxnStartOffset: int64.orElse(-1),
          }),
        }),
      }),
    },
  }),
);
