// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, rows, string } from '../schema';

export const ListGroups = defineApi(
  { key: 16, name: 'ListGroups', versions: [0, 5], flexibleSince: 3 },
  () => ({
    request: {
      statesFilter: array(string).since(4),
      typesFilter: array(string).since(5),
    },
    response: {
      throttleTimeMs: int32.since(1),
      errorCode: int16,
      groups: rows({
        groupId: string,
        protocolType: string,
        state: string.since(4),
        groupType: string.since(5),
      }),
    },
  }),
);
