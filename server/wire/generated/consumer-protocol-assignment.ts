// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { array, int32, nullableBytes, rows, string, struct } from '../schema';

export const ConsumerProtocolAssignment = struct({
  assignedPartitions: rows({ name: string, partitions: array(int32) }),
  userData: nullableBytes,
});
