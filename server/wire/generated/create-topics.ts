// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int8,
  int16,
  int32,
  nullableArray,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const CreateTopics = defineApi(
  { key: 19, name: 'CreateTopics', versions: [2, 7], flexibleSince: 5 },
  () => ({
    request: {
      topics: rows({
        name: string,
        partitionCount: int32.orElse(-1),
        replicationFactor: int16.orElse(-1),
        assignments: rows({ partition: int32, replicas: array(int32) }),
        configs: rows({ name: string, value: nullableString }),
      }),
      timeoutMs: int32.orElse(60000),
      validateOnly: boolean,
    },
    response: {
      throttleTimeMs: int32,
      topics: rows({
        name: string,
        topicId: uuid.since(7),
        errorCode: int16,
        errorMessage: nullableString,
        topicConfigErrorCode: int16.since(5).tagged(0),
        partitionCount: int32.since(5).orElse(-1),
        replicationFactor: int16.since(5).orElse(-1),
        configs: nullableArray(
          struct({
            name: string,
            value: nullableString,
            readOnly: boolean,
            source: int8.orElse(-1),
            isSensitive: boolean,
          }),
        ).since(5),
      }),
    },
  }),
);
