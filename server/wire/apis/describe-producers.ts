import { defineApi } from '../api';
import { array, byPartition, int16, int32, int64, nullableString, rows, string } from '../schema';

export const DescribeProducers = defineApi({
  key: 61,
  name: 'DescribeProducers',
  versions: [0, 0],
  flexibleSince: 0,
  request: {
    topics: rows({ name: string, partitions: array(int32) }),
  },
  response: {
    throttleTimeMs: int32,
    topics: byPartition({
      partition: int32,
      errorCode: int16,
      errorMessage: nullableString,
      producers: rows({
        producerId: int64,
        producerEpoch: int32,
        lastSequence: int32,
        lastTimestamp: int64,
        coordinatorEpoch: int32,
        transactionStartOffset: int64,
      }),
    }),
  },
});
