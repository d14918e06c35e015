// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { defineApi } from '../api';
import { boolean, int8, int16, int32, nullableString, rows, string } from '../schema';

export const DescribeCluster = defineApi(
  { key: 60, name: 'DescribeCluster', versions: [0, 2], flexibleSince: 0 },
  () => ({
    request: {
      includeClusterAuthorizedOperations: boolean,
      endpointType: int8.since(1).orElse(1),
      includeFencedBrokers: boolean.since(2),
    },
    response: {
      throttleTimeMs: int32,
      errorCode: int16,
      errorMessage: nullableString,
      endpointType: int8.since(1).orElse(1),
      clusterId: string,
      controllerId: int32.orElse(-1),
      brokers: rows({
        nodeId: int32,
        host: string,
        port: int32,
        rack: nullableString,
        isFenced: boolean.since(2),
      }),
      clusterAuthorizedOperations: int32.orElse(-2147483648),
    },
  }),
);
