// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import {
  array,
  boolean,
  int8,
  int16,
  int32,
  int64,
  nullableString,
  rows,
  string,
  struct,
  uuid,
} from '../schema';

export const ShareAcknowledge = defineApi(
  { key: 79, name: 'ShareAcknowledge', versions: [1, 2], flexibleSince: 0 },
  () => ({
    request: {
      groupId: nullableString,
      memberId: nullableString,
      shareSessionEpoch: int32,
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
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      errorMessage: nullableString,
      acquisitionLockTimeoutMs: int32.since(2),
      topics: rows({
        topicId: uuid,
        partitions: rows({
          partition: int32,
          errorCode: int16,
          errorMessage: nullableString,
          currentLeader: struct({ leader: int32, leaderEpoch: int32 }),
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
