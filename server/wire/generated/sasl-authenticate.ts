// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { bytes, int16, int64, nullableString } from '../schema';

export const SaslAuthenticate = defineApi(
  { key: 36, name: 'SaslAuthenticate', versions: [0, 2], flexibleSince: 2 },
  () => ({
    request: {
      authBytes: bytes,
    },
    response: {
      errorCode: int16,
      errorMessage: nullableString,
      authBytes: bytes,
      sessionLifetimeMs: int64.since(1),
    },
  }),
);
