// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int8,
  int16,
  int32,
  int64,
  nullableBytes,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const ShareFetch = defineApi(
  { key: 78, name: 'ShareFetch', versions: [1, 2], flexibleSince: 0 },
  () => ({
    request: {
      groupId: nullableString,
      memberId: nullableString,
      shareSessionEpoch: int32,
      maxWaitMs: int32,
      minBytes: int32,
      maxBytes: int32.orElse(0x7fffffff),
      maxRecords: int32,
      batchSize: int32,
      shareAcquireMode: int8.since(2),
      isRenewAck: boolean.since(2),
      topics: rows({
        topicId: uuid,
        partitions: rows({
          partition: int32,
          acknowledgementBatches: rows({
            firstOffset: int64,
            lastOffset: int64,
            acknowledgeTypes: array(int8),
          }),
        }),
      }),
      forgottenTopics: rows({ topicId: uuid, partitions: array(int32) }),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      errorMessage: nullableString,
      acquisitionLockTimeoutMs: int32,
      topics: rows({
        topicId: uuid,
        partitions: rows({
          partition: int32,
          errorCode: int16,
          errorMessage: nullableString,
          acknowledgeErrorCode: int16,
          acknowledgeErrorMessage: nullableString,
          currentLeader: struct({ leader: int32, leaderEpoch: int32 }),
          records: nullableBytes,
          acquiredRecords: rows({ firstOffset: int64, lastOffset: int64, deliveryCount: int16 }),
        }),
      }),
      nodeEndpoints: rows({
        nodeId: int32,
        host: string,
        port: int32,
        rack: nullableString,
      }),
    },
  }),
);
