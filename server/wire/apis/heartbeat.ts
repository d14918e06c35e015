import { defineApi } from '../api';
import { int16, int32, nullableString, string } from '../schema';

export const Heartbeat = defineApi({
  key: 12,
  name: 'Heartbeat',
  versions: [0, 3],
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: nullableString.since(3),
  },
  response: {
    throttleTimeMs: int32.since(1),
    errorCode: int16,
  },
});
