// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { int16, int32, nullableString, rows, string } from '../schema';

export const LeaveGroup = defineApi(
  { key: 13, name: 'LeaveGroup', versions: [0, 5], flexibleSince: 4 },
  () => ({
    request: {
      groupId: string,
      memberId: string.until(2),
      members: rows({
        memberId: string,
        groupInstanceId: nullableString,
        reason: nullableString.since(5),
      }).since(3),
    },
    response: {
      throttleTimeMs: int32.since(1),
      errorCode: int16,
      members: rows({ memberId: string, groupInstanceId: nullableString, errorCode: int16 }).since(3),
    },
  }),
);
