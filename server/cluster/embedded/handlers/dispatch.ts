import { ApiVersions } from '@/server/wire/generated/api-versions';
import { Produce } from '@/server/wire/generated/produce';
import { decodeRequestHeader } from '@/server/wire/messages';
import { type ApiRange, unsupportedVersionAnswer } from '@/server/wire/versions';
import { alterConfigs, describeConfigs, incrementalAlterConfigs } from './configs';
import { deleteRecords } from './delete-records';
import { describeProducers } from './describe-producers';
import { fetch } from './fetch';
import { consumerGroupDescribe, deleteGroups, describeGroups, listGroups } from './group-admin';
import { consumerGroupHeartbeat, heartbeat, joinGroup, leaveGroup, syncGroup } from './groups';
import { type Broker, type Handler, handler, type NoResponse } from './handler';
import { alterPartitionReassignments, electLeaders } from './leaders';
import { listOffsets, offsetForLeaderEpoch } from './list-offsets';
import { describeCluster, describeTopicPartitions, findCoordinator, metadata } from './metadata';
import { offsetCommit, offsetDelete, offsetFetch, txnOffsetCommit } from './offsets';
import { produce } from './produce';
import { createPartitions, createTopics, deleteTopics } from './topics';
import {
  addOffsetsToTxn,
  addPartitionsToTxn,
  describeTransactions,
  endTxn,
  initProducerId,
  listTransactions,
} from './transactions';

/** At Kafka 4.3's levels. It is `transaction.version` that moves a client to transaction protocol 2. */
const FEATURES = Object.entries({
  'eligible.leader.replicas.version': 1,
  'group.version': 1,
  'metadata.version': 30,
  'transaction.version': 2,
});

/** ApiVersions (KIP-35): features from version 3 (KIP-584). A client need not ask. */
const apiVersions: Handler = handler(ApiVersions, 4, () => ({
  apiKeys: HANDLERS.map(advertised),
  supportedFeatures: FEATURES.map(([name, level]) => ({ name, minVersion: level, maxVersion: level })),
  finalizedFeaturesEpoch: 1,
  finalizedFeatures: FEATURES.map(([name, level]) => ({
    name,
    minVersionLevel: level,
    maxVersionLevel: level,
  })),
}));

const HANDLERS = [
  produce,
  fetch,
  listOffsets,
  metadata,
  offsetCommit,
  offsetFetch,
  findCoordinator,
  joinGroup,
  heartbeat,
  leaveGroup,
  syncGroup,
  describeGroups,
  listGroups,
  apiVersions,
  createTopics,
  deleteTopics,
  deleteRecords,
  initProducerId,
  offsetForLeaderEpoch,
  addPartitionsToTxn,
  addOffsetsToTxn,
  endTxn,
  txnOffsetCommit,
  describeConfigs,
  alterConfigs,
  createPartitions,
  deleteGroups,
  electLeaders,
  incrementalAlterConfigs,
  alterPartitionReassignments,
  offsetDelete,
  describeCluster,
  describeProducers,
  describeTransactions,
  listTransactions,
  consumerGroupHeartbeat,
  consumerGroupDescribe,
  describeTopicPartitions,
];

function advertised({ api, lastVersion }: Handler): ApiRange {
  // Like Kafka, it claims Produce from version 0: librdkafka would not compress otherwise.
  return { apiKey: api.key, minVersion: api === Produce ? 0 : api.versions[0], maxVersion: lastVersion };
}

/** Like Kafka, it closes the connection on a request that ApiVersions does not list. */
export async function dispatch(frame: Buffer, broker: Broker): Promise<Buffer | NoResponse> {
  const header = decodeRequestHeader(frame);
  const found = HANDLERS.find(({ api }) => api.key === header.apiKey);
  if (found && header.version >= found.api.versions[0] && header.version <= found.lastVersion) {
    return found.serve(frame, header, broker);
  }
  return found === apiVersions ? unsupportedVersionAnswer(header) : 'hang-up';
}
