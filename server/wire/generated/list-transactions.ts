// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, int64, nullableString, rows, string } from '../schema';

export const ListTransactions = defineApi(
  { key: 66, name: 'ListTransactions', versions: [0, 2], flexibleSince: 0 },
  () => ({
    request: {
      stateFilters: array(string),
      producerIdFilters: array(int64),
      durationFilter: int64.since(1).orElse(-1),
      transactionalIdPattern: nullableString.since(2),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      unknownStateFilters: array(string),
      transactions: rows({ transactionalId: string, producerId: int64, state: string }),
    },
  }),
);
