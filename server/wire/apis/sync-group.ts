import { defineApi } from '../api';
import { bytes, int16, int32, nullableString, rows, string } from '../schema';

export const SyncGroup = defineApi({
  key: 14,
  name: 'SyncGroup',
  versions: [0, 3],
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: nullableString.since(3),
    assignments: rows({ memberId: string, assignment: bytes }),
  },
  response: {
    throttleTimeMs: int32.since(1),
    errorCode: int16,
    assignment: bytes,
  },
});
