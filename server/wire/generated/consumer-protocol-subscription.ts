// Made by `npm run wire-tables` from Apache Kafka 4.3.1's message specs. Apache License 2.0; see NOTICE.
import { array, int32, nullableBytes, nullableString, rows, string, struct } from '../schema';

export const ConsumerProtocolSubscription = struct({
  topics: array(string),
  userData: nullableBytes,
  ownedPartitions: rows({ name: string, partitions: array(int32) }).since(1),
  generationId: int32.since(2).orElse(-1),
  rackId: nullableString.since(3),
});
