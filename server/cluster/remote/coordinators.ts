import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import type { ResponseOf } from '@/server/wire/api';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { ClusterError } from '../cluster';
import { UnreachableError } from './address';
import type { Brokers } from './brokers';

const KEY_TYPES = { group: 0, 'transactional id': 1 };
const NOT_READY: number[] = [
  ERROR_CODES.COORDINATOR_LOAD_IN_PROGRESS,
  ERROR_CODES.COORDINATOR_NOT_AVAILABLE,
  ERROR_CODES.NOT_COORDINATOR,
];
const REFUSED: number[] = [
  ERROR_CODES.GROUP_AUTHORIZATION_FAILED,
  ERROR_CODES.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
];

export type Coordinated = keyof typeof KEY_TYPES;
export type Transaction = ResponseOf<typeof DescribeTransactions>['transactions'][number];

export function missingPermission(
  operations: string,
  resource: Coordinated | 'topic',
  name: string,
): ClusterError {
  const needs = {
    topic: 'Create, Write, Read and Delete',
    group: 'Read and Delete',
    'transactional id': 'Write',
  };
  return new ClusterError(
    `This user lacks the permission ${operations} on the ${resource} ${name}. ` +
      `acklab needs ${needs[resource]} on every ${resource} whose name starts with acklab-.`,
  );
}

/** Throws for a coordinator that is moving or loading, which a wait outlasts, and for a missing permission. */
export function checkCoordinator(
  errorCode: number,
  operation: string,
  resource: Coordinated,
  key: string,
): void {
  if (REFUSED.includes(errorCode)) throw missingPermission(operation, resource, key);
  if (NOT_READY.includes(errorCode)) {
    throw new UnreachableError(`The coordinator of the ${resource} ${key} answers ${errorName(errorCode)}.`);
  }
}

export async function findCoordinator(brokers: Brokers, resource: Coordinated, key: string): Promise<number> {
  const { errorCode, nodeId } = await brokers.call('any', FindCoordinator, 2, {
    key,
    keyType: KEY_TYPES[resource],
  });
  checkCoordinator(errorCode, 'Describe', resource, key);
  if (errorCode)
    throw new ClusterError(`The cluster names no coordinator for ${key}: ${errorName(errorCode)}.`);
  return nodeId;
}

/** An id that the coordinator does not know has an empty state. */
export async function describeTransaction(brokers: Brokers, id: string): Promise<Transaction | undefined> {
  const coordinator = await findCoordinator(brokers, 'transactional id', id);
  const { transactions } = await brokers.call(coordinator, DescribeTransactions, 0, {
    transactionalIds: [id],
  });
  const [transaction] = transactions;
  checkCoordinator(transaction?.errorCode ?? 0, 'Describe', 'transactional id', id);
  return transaction;
}

/** Fences whoever holds this id and aborts its transaction. False while the markers are still being written. */
export async function takeOver(
  brokers: Brokers,
  { transactionalId, transactionTimeoutMs }: Transaction,
): Promise<boolean> {
  const coordinator = await findCoordinator(brokers, 'transactional id', transactionalId);
  const request = { transactionalId, transactionTimeoutMs };
  const { errorCode } = await brokers.call(coordinator, InitProducerId, 1, request);
  checkCoordinator(errorCode, 'Write', 'transactional id', transactionalId);
  if (errorCode === ERROR_CODES.CONCURRENT_TRANSACTIONS) return false;
  if (errorCode)
    throw new ClusterError(`The open transaction could not be aborted: ${errorName(errorCode)}.`);
  return true;
}

/** A broker turns its first such request away while it asks the controller for a block of producer ids. */
export async function handsOutProducerIds(brokers: Brokers, broker: number): Promise<boolean> {
  const { errorCode } = await brokers.call(broker, InitProducerId, 1, { transactionalId: null });
  return !NOT_READY.includes(errorCode);
}

/** Every offset that the group has committed. */
export async function committedOffsets(
  brokers: Brokers,
  groupId: string,
): Promise<ResponseOf<typeof OffsetFetch>['topics']> {
  const coordinator = await findCoordinator(brokers, 'group', groupId);
  const { errorCode, topics } = await brokers.call(coordinator, OffsetFetch, 5, { groupId, topics: null });
  checkCoordinator(errorCode, 'Describe', 'group', groupId);
  return topics;
}
