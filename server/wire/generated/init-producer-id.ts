// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, nullableString } from '../schema';

export const InitProducerId = defineApi(
  { key: 22, name: 'InitProducerId', versions: [0, 5], flexibleSince: 2 },
  () => ({
    request: {
      transactionalId: nullableString,
      transactionTimeoutMs: int32,
      producerId: int64.since(3).orElse(-1),
      producerEpoch: int16.since(3).orElse(-1),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      producerId: int64.orElse(-1),
      producerEpoch: int16.orElse(-1),
    },
  }),
);
