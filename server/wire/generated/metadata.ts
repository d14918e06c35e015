// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int16,
  int32,
  nullableArray,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const Metadata = defineApi({ key: 3, name: 'Metadata', versions: [0, 13], flexibleSince: 9 }, () => ({
  request: {
    topics: nullableArray(struct({ topicId: uuid.since(10), name: nullableString.orElse('') })).orElse([]),
    allowAutoTopicCreation: boolean.since(4).orElse(true),
    includeClusterAuthorizedOperations: boolean.since(8).until(10),
    includeTopicAuthorizedOperations: boolean.since(8),
  },
  response: {
    throttleTimeMs: int32.since(3),
    brokers: rows({
      nodeId: int32,
      host: string,
      port: int32,
      rack: nullableString.since(1),
    }),
    clusterId: nullableString.since(2),
    controllerId: int32.since(1).orElse(-1),
    topics: rows({
      errorCode: int16,
      name: nullableString.orElse(''),
      topicId: uuid.since(10),
      isInternal: boolean.since(1),
      partitions: rows({
        errorCode: int16,
        partition: int32,
        leader: int32,
        leaderEpoch: int32.since(7).orElse(-1),
        replicas: array(int32),
        isr: array(int32),
        offlineReplicas: array(int32).since(5),
      }),
      topicAuthorizedOperations: int32.since(8).orElse(-2147483648),
    }),
    clusterAuthorizedOperations: int32.since(8).until(10).orElse(-2147483648),
    errorCode: int16.since(13),
  },
}));
