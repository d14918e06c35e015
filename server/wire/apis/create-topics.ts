import { defineApi } from '../api';
import { array, boolean, int16, int32, nullableString, rows, string } from '../schema';

export const CreateTopics = defineApi({
  key: 19,
  name: 'CreateTopics',
  versions: [2, 4],
  request: {
    topics: rows({
      name: string,
      partitionCount: int32.orElse(-1),
      replicationFactor: int16.orElse(-1),
      assignments: rows({ partition: int32, replicas: array(int32) }),
      configs: rows({ name: string, value: nullableString }),
    }),
    timeoutMs: int32,
    validateOnly: boolean,
  },
  response: {
    throttleTimeMs: int32,
    topics: rows({ name: string, errorCode: int16, errorMessage: nullableString }),
  },
});
