// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int8, int16, int32, nullableString, rows, string } from '../schema';

export const FindCoordinator = defineApi(
  { key: 10, name: 'FindCoordinator', versions: [0, 6], flexibleSince: 3 },
  () => ({
    request: {
      key: string.until(3),
      keyType: int8.since(1),
      coordinatorKeys: array(string).since(4),
    },
    response: {
      throttleTimeMs: int32.since(1),
      errorCode: int16.until(3),
      errorMessage: nullableString.since(1).until(3),
      nodeId: int32.until(3).orElse(-1),
      host: string.until(3),
      port: int32.until(3).orElse(-1),
      coordinators: rows({
        key: string,
        nodeId: int32.orElse(-1),
        host: string,
        port: int32.orElse(-1),
        errorCode: int16,
        errorMessage: nullableString,
      }).since(4),
    },
  }),
);
