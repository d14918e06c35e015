import { defineApi } from '../api';
import { array, byPartition, int16, int32, int64, rows, string } from '../schema';

export const AddPartitionsToTxn = defineApi({
  key: 24,
  name: 'AddPartitionsToTxn',
  versions: [0, 3],
  flexibleSince: 3,
  request: {
    transactionalId: string,
    producerId: int64,
    producerEpoch: int16,
    topics: rows({ name: string, partitions: array(int32) }),
  },
  response: {
    throttleTimeMs: int32,
    topics: byPartition({ partition: int32, errorCode: int16 }),
  },
});
