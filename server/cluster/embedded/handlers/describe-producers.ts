import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { DescribeProducers } from '@/server/wire/generated/describe-producers';
import { mapPartitions } from '@/server/wire/topics';
import { lastSequenceOf } from '../storage/producer-states';
import { handler } from './handler';

/** DescribeProducers (KIP-664). */
export const describeProducers = handler(DescribeProducers, 0, (request, { id, cluster }) => ({
  topics: mapPartitions(request.topics, (partition, topic) => {
    const found = cluster.controller.find(topic, partition);
    if (!found) return { partition, errorCode: ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION };
    const log = found.replicaOn(id)?.log;
    if (!log) return { partition, errorCode: ERROR_CODES.NOT_LEADER_OR_FOLLOWER };
    const producers = [...log.producers.byId].map(([producerId, state]) => {
      const newest = state.batches.at(-1);
      return {
        producerId,
        producerEpoch: state.epoch,
        lastSequence: newest ? lastSequenceOf(newest) : -1,
        lastTimestamp: state.lastTimestamp,
        coordinatorEpoch: state.coordinatorEpoch,
        currentTxnStartOffset: log.transactions.openSince(producerId) ?? -1,
      };
    });
    return { partition, producers };
  }),
}));
