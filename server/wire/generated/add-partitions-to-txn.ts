// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, boolean, int16, int32, int64, rows, string } from '../schema';

export const AddPartitionsToTxn = defineApi(
  { key: 24, name: 'AddPartitionsToTxn', versions: [0, 5], flexibleSince: 3 },
  () => ({
    request: {
      transactions: rows({
        transactionalId: string,
        producerId: int64,
        producerEpoch: int16,
        verifyOnly: boolean,
        topics: rows({ name: string, partitions: array(int32) }),
      }).since(4),
      transactionalId: string.until(3),
      producerId: int64.until(3),
      producerEpoch: int16.until(3),
      topics: rows({ name: string, partitions: array(int32) }).until(3),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16.since(4),
      resultsByTransaction: rows({
        transactionalId: string,
        topics: rows({ name: string, partitions: rows({ partition: int32, errorCode: int16 }) }),
      }).since(4),
      topics: rows({ name: string, partitions: rows({ partition: int32, errorCode: int16 }) }).until(3),
    },
  }),
);
