import { defineApi } from '../api';
import { int16, int32, nullableString, rows, string } from '../schema';

export const LeaveGroup = defineApi({
  key: 13,
  name: 'LeaveGroup',
  versions: [0, 3],
  request: {
    groupId: string,
    memberId: string.until(2),
    members: rows({ memberId: string, groupInstanceId: nullableString }).since(3),
  },
  response: {
    throttleTimeMs: int32.since(1),
    errorCode: int16,
    members: rows({ memberId: string, groupInstanceId: nullableString, errorCode: int16 }).since(3),
  },
});
