import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { DeleteRecords } from '@/server/wire/generated/delete-records';
import { mapPartitions } from '@/server/wire/topics';
import { handler } from './handler';
import { localReplica } from './partitions';

const HIGH_WATERMARK = -1;

/** DeleteRecords (KIP-107), with which Kafka Streams trims its repartition topics. */
export const deleteRecords = handler(DeleteRecords, 2, ({ topics }, broker) => ({
  topics: mapPartitions(topics, (asked, topic) => {
    const { partition } = asked;
    const local = localReplica(broker, topic, asked, true);
    if (typeof local === 'number') return { partition, errorCode: local };
    if (!local.partition.topic.rules.mayDeleteRecords)
      return { partition, errorCode: ERROR_CODES.POLICY_VIOLATION };
    const { highWatermark, log } = local.replica;
    const offset = asked.offset === HIGH_WATERMARK ? highWatermark : asked.offset;
    if (offset < 0 || offset > highWatermark)
      return { partition, errorCode: ERROR_CODES.OFFSET_OUT_OF_RANGE };
    local.partition.deleteBelow(offset);
    return { partition, lowWatermark: log.start };
  }),
}));
