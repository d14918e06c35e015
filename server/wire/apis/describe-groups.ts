import { defineApi } from '../api';
import { array, bytes, int16, int32, rows, string } from '../schema';

/** In these versions a group that does not exist has the state "Dead", and no error. */
export const DescribeGroups = defineApi({
  key: 15,
  name: 'DescribeGroups',
  versions: [1, 2],
  request: {
    groupIds: array(string),
  },
  response: {
    throttleTimeMs: int32,
    groups: rows({
      errorCode: int16,
      groupId: string,
      state: string,
      protocolType: string,
      protocol: string,
      members: rows({ memberId: string, clientId: string, host: string, metadata: bytes, assignment: bytes }),
    }),
  },
});
