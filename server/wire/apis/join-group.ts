import { defineApi } from '../api';
import { bytes, int16, int32, nullableString, rows, string } from '../schema';

export const JoinGroup = defineApi({
  key: 11,
  name: 'JoinGroup',
  versions: [0, 5],
  request: {
    groupId: string,
    sessionTimeoutMs: int32,
    rebalanceTimeoutMs: int32.since(1).orElse(-1),
    memberId: string,
    groupInstanceId: nullableString.since(5),
    protocolType: string,
    protocols: rows({ name: string, metadata: bytes }),
  },
  response: {
    throttleTimeMs: int32.since(2),
    errorCode: int16,
    generationId: int32.orElse(-1),
    protocolName: string,
    leader: string,
    memberId: string,
    members: rows({ memberId: string, groupInstanceId: nullableString.since(5), metadata: bytes }),
  },
});
