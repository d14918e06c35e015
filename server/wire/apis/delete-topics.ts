import { defineApi } from '../api';
import { array, int16, int32, rows, string } from '../schema';

export const DeleteTopics = defineApi({
  key: 20,
  name: 'DeleteTopics',
  versions: [1, 3],
  request: {
    names: array(string),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs: int32,
    topics: rows({ name: string, errorCode: int16 }),
  },
});
