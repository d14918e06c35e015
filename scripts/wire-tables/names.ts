/** The APIs that acklab reads, writes or serves. The proxy passes all others unread. */
export const APIS =
  `AddOffsetsToTxn AddPartitionsToTxn AlterConfigs AlterPartitionReassignments ApiVersions ConsumerGroupDescribe
  ConsumerGroupHeartbeat CreatePartitions CreateTopics DeleteGroups DeleteRecords DeleteTopics DescribeCluster
  DescribeConfigs DescribeGroups DescribeProducers DescribeQuorum DescribeTopicPartitions DescribeTransactions
  ElectLeaders EndTxn Fetch FindCoordinator Heartbeat IncrementalAlterConfigs InitProducerId JoinGroup LeaveGroup
  ListGroups ListOffsets ListTransactions Metadata OffsetCommit OffsetDelete OffsetFetch OffsetForLeaderEpoch Produce
  SaslAuthenticate SaslHandshake ShareAcknowledge ShareFetch SyncGroup TxnOffsetCommit`.split(/\s+/);

/** What travels as plain bytes within a classic group's requests. */
export const PAYLOADS = ['ConsumerProtocolAssignment', 'ConsumerProtocolSubscription'];

/**
 * The specs call one thing by many names. With one name each, the same code can walk the topics and partitions of any
 * message. An entry is a field's name, or its message's and its own. All other fields keep the spec's name.
 */
const SPEC_NAMES: Record<string, string> = {
  topics: `TopicData Responses V3AndBelowTopics ResultsByTopicV3AndBelow TopicResults ReplicaElectionResults
    ElectLeadersRequest.TopicPartitions CreatePartitionsResponse.Results`,
  forgottenTopics: 'ForgottenTopicsData',
  name: 'Topic TopicName ResourceName',
  names: 'TopicNames',
  partitions: 'PartitionData PartitionResponses PartitionIndexes ResultsByPartition PartitionResult',
  partition: 'Index PartitionIndex PartitionId',
  partitionCount: 'NumPartitions',
  leader: 'LeaderId',
  replicas: 'ReplicaNodes BrokerIds',
  isr: 'IsrNodes',
  nodeId: 'BrokerId',
  errorCode: 'PartitionErrorCode',
  maxBytes: 'PartitionMaxBytes',
  offset: 'CommittedOffset',
  leaderEpoch: 'CommittedLeaderEpoch',
  metadata: 'CommittedMetadata MemberMetadata',
  assignment: 'MemberAssignment',
  groups: 'DeleteGroupsResponse.Results',
  groupIds: 'GroupsNames DescribeGroupsRequest.Groups',
  generationId: 'GenerationIdOrMemberEpoch',
  state: 'GroupState TransactionState',
  transactions: 'TransactionStates',
  transactionalId: 'V3AndBelowTransactionalId',
  producers: 'ActiveProducers',
  producerId: 'V3AndBelowProducerId',
  producerEpoch: 'V3AndBelowProducerEpoch',
  commit: 'Committed',
  resources:
    'AlterConfigsResponse.Responses IncrementalAlterConfigsResponse.Responses DescribeConfigsResponse.Results',
  type: 'ResourceType',
  source: 'ConfigSource',
  operation: 'ConfigOperation',
};

const RENAMED = new Map(
  Object.entries(SPEC_NAMES).flatMap(([ours, theirs]) => theirs.split(/\s+/).map((name) => [name, ours])),
);

export function fieldName(message: string, name: string): string {
  return (
    RENAMED.get(`${message}.${name}`) ??
    RENAMED.get(name) ??
    name.replace(/^./, (first) => first.toLowerCase())
  );
}

/** These have no default in the specs, and Kafka's code writes -1 for "none". Zero would be an offset or a broker. */
export const NONE_IS_MINUS_ONE =
  `ProduceResponse.BaseOffset FetchResponse.HighWatermark ListOffsetsRequest.ReplicaId
  OffsetFetchResponse.CommittedOffset FindCoordinatorResponse.NodeId FindCoordinatorResponse.Port
  CreateTopicsRequest.NumPartitions CreateTopicsRequest.ReplicationFactor InitProducerIdResponse.ProducerEpoch
  DeleteRecordsResponse.LowWatermark`.split(/\s+/);
