// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, int64, rows, string } from '../schema';

export const DescribeTransactions = defineApi(
  { key: 65, name: 'DescribeTransactions', versions: [0, 0], flexibleSince: 0 },
  () => ({
    request: {
      transactionalIds: array(string),
    },
    response: {
      throttleTimeMs: int32,
      transactions: rows({
        errorCode: int16,
        transactionalId: string,
        state: string,
        transactionTimeoutMs: int32,
        transactionStartTimeMs: int64,
        producerId: int64,
        producerEpoch: int16,
        topics: rows({ name: string, partitions: array(int32) }),
      }),
    },
  }),
);
