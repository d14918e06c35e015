// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, int64, string } from '../schema';

export const AddOffsetsToTxn = defineApi(
  { key: 25, name: 'AddOffsetsToTxn', versions: [0, 4], flexibleSince: 3 },
  () => ({
    request: {
      transactionalId: string,
      producerId: int64,
      producerEpoch: int16,
      groupId: string,
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
    },
  }),
);
