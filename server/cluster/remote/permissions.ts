import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { DescribeGroups } from '@/server/wire/generated/describe-groups';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { Metadata } from '@/server/wire/generated/metadata';
import { ClusterError } from '../cluster';
import type { Brokers } from './brokers';
import { checkCoordinator, describeTransaction, findCoordinator, missingPermission } from './coordinators';

// Each check asks in a way that creates nothing, and before the run does: so nothing is made that cannot be
// deleted, and a missing permission never passes for a lost message.

/** The bit of each operation in `topicAuthorizedOperations`. CreateTopics tells about Create itself. */
const TOPIC_OPERATIONS = { Write: 4, Read: 3, Delete: 6 };
const NOT_TOLD = -0x80000000;

export async function checkTopicPermissions(brokers: Brokers, names: string[]): Promise<void> {
  const { topics } = await brokers.call('any', Metadata, 8, {
    topics: names.map((name) => ({ name })),
    allowAutoTopicCreation: false,
    includeTopicAuthorizedOperations: true,
  });
  for (const { name, errorCode, topicAuthorizedOperations: granted } of topics) {
    if (errorCode === ERROR_CODES.TOPIC_AUTHORIZATION_FAILED)
      throw missingPermission('Describe', 'topic', `${name}`);
    if (granted === NOT_TOLD) continue;
    const missing = Object.entries(TOPIC_OPERATIONS).filter(([, bit]) => (granted & (1 << bit)) === 0);
    if (missing.length > 0) {
      throw missingPermission(missing.map(([operation]) => operation).join(', '), 'topic', `${name}`);
    }
  }
}

/** It passes only once the coordinator serves, and only for a group that does not exist yet. */
export async function checkGroup(brokers: Brokers, groupId: string): Promise<true> {
  const coordinator = await findCoordinator(brokers, 'group', groupId);
  const [group] = (await brokers.call(coordinator, DescribeGroups, 2, { groupIds: [groupId] })).groups;
  checkCoordinator(group?.errorCode ?? 0, 'Describe', 'group', groupId);
  if (group?.errorCode === 0 && group.state !== 'Dead')
    throw new ClusterError(`The group ${groupId} exists already.`);
  const heartbeat = await brokers.call(coordinator, Heartbeat, 3, { groupId, memberId: 'nobody' });
  checkCoordinator(heartbeat.errorCode, 'Read', 'group', groupId);
  const { groups } = await brokers.call(coordinator, DeleteGroups, 1, { groupIds: [groupId] });
  checkCoordinator(groups[0]?.errorCode ?? 0, 'Delete', 'group', groupId);
  return true;
}

/** `transactionalId` must be one that nobody uses. It passes only once its coordinator serves. */
export async function checkTransactions(brokers: Brokers, transactionalId: string): Promise<true> {
  await describeTransaction(brokers, transactionalId);
  const coordinator = await findCoordinator(brokers, 'transactional id', transactionalId);
  const { errorCode } = await brokers.call(coordinator, EndTxn, 1, { transactionalId, commit: false });
  checkCoordinator(errorCode, 'Write', 'transactional id', transactionalId);
  return true;
}
