import { defineApi } from '../api';
import { array, byPartition, int8, int16, int32, nullableString, rows, string } from '../schema';

/** Election type 0 moves each partition to the first of its replicas. */
export const ElectLeaders = defineApi({
  key: 43,
  name: 'ElectLeaders',
  versions: [1, 1],
  request: {
    electionType: int8,
    topics: rows({ name: string, partitions: array(int32) }),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs: int32,
    errorCode: int16,
    topics: byPartition({ partition: int32, errorCode: int16, errorMessage: nullableString }),
  },
});
