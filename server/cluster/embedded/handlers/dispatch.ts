import { ApiVersions } from '@/server/wire/generated/api-versions';
import { Produce } from '@/server/wire/generated/produce';
import { decodeRequestHeader } from '@/server/wire/messages';
import { type ApiRange, unsupportedVersionAnswer } from '@/server/wire/versions';
import { describeProducers } from './describe-producers';
import { fetch } from './fetch';
import { deleteGroups, heartbeat, joinGroup, leaveGroup, syncGroup } from './groups';
import { type Broker, type Handler, handler, type NoResponse } from './handler';
import { listOffsets } from './list-offsets';
import { findCoordinator, metadata } from './metadata';
import { offsetCommit, offsetFetch, txnOffsetCommit } from './offsets';
import { produce } from './produce';
import { createTopics, deleteTopics } from './topics';
import {
  addOffsetsToTxn,
  addPartitionsToTxn,
  describeTransactions,
  endTxn,
  initProducerId,
} from './transactions';

// It names no features, which keeps Java clients on the classic transaction protocol.
const apiVersions: Handler = handler(ApiVersions, 4, () => ({ apiKeys: HANDLERS.map(advertised) }));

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
  apiVersions,
  createTopics,
  deleteTopics,
  initProducerId,
  addPartitionsToTxn,
  addOffsetsToTxn,
  endTxn,
  txnOffsetCommit,
  deleteGroups,
  describeProducers,
  describeTransactions,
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
