// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, rows, string } from '../schema';

export const DeleteGroups = defineApi(
  { key: 42, name: 'DeleteGroups', versions: [0, 2], flexibleSince: 2 },
  () => ({
    request: {
      groupIds: array(string),
    },
    response: {
      throttleTimeMs: int32,
      groups: rows({ groupId: string, errorCode: int16 }),
    },
  }),
);
