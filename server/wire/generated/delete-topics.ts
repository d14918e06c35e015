// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { array, int16, int32, nullableString, rows, string, uuid } from '../schema';

export const DeleteTopics = defineApi(
  { key: 20, name: 'DeleteTopics', versions: [1, 6], flexibleSince: 4 },
  () => ({
    request: {
      topics: rows({ name: nullableString, topicId: uuid }).since(6),
      names: array(string).until(5),
      timeoutMs: int32,
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        name: nullableString.orElse(''),
        topicId: uuid.since(6),
        errorCode: int16,
        errorMessage: nullableString.since(5),
      }),
    },
  }),
);
