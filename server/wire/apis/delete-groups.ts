import { defineApi } from '../api';
import { array, int16, int32, rows, string } from '../schema';

export const DeleteGroups = defineApi({
  key: 42,
  name: 'DeleteGroups',
  versions: [0, 1],
  request: {
    groupIds: array(string),
  },
  response: {
    throttleTimeMs: int32,
    groups: rows({ groupId: string, errorCode: int16 }),
  },
});
