import { defineApi } from '../api';
import { int8, int16, int32, nullableString, string } from '../schema';

/** The key type is 0 for a group and 1 for a transactional id. */
export const FindCoordinator = defineApi({
  key: 10,
  name: 'FindCoordinator',
  versions: [0, 2],
  request: {
    key: string,
    keyType: int8.since(1),
  },
  response: {
    throttleTimeMs: int32.since(1),
    errorCode: int16,
    errorMessage: nullableString.since(1),
    nodeId: int32.orElse(-1),
    host: string,
    port: int32.orElse(-1),
  },
});
