// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int16, int32, int64, string } from '../schema';

export const EndTxn = defineApi({ key: 26, name: 'EndTxn', versions: [0, 5], flexibleSince: 3 }, () => ({
  request: {
    transactionalId: string,
    producerId: int64,
    producerEpoch: int16,
    commit: boolean,
  },
  response: {
    throttleTimeMs: int32,
    errorCode: int16,
    producerId: int64.since(5).orElse(-1),
    producerEpoch: int16.since(5).orElse(-1),
  },
}));
