import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AddOffsetsToTxn } from '@/server/wire/generated/add-offsets-to-txn';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { ListGroups } from '@/server/wire/generated/list-groups';
import { OffsetCommit } from '@/server/wire/generated/offset-commit';
import { OffsetDelete } from '@/server/wire/generated/offset-delete';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { ClassicMembers, instanceOf } from './classic-members';
import { ConsumerMembers } from './consumer-members';
import type { ClassicStep, ConsumerStep, GroupStep } from './group-steps';
import { type Claim, GroupView } from './group-view';
import {
  firstRow,
  GROUP_COORDINATOR,
  type Line,
  TIMEOUT_MS,
  TRANSACTION_COORDINATOR,
  told,
  until,
} from './line';

const OUTSIDER: Claim = { memberId: '', groupInstanceId: null, generationId: -1 };

type Step<Op> = Extract<GroupStep, { op: Op }>;
type Producer = { transactionalId: string; producerId: number; producerEpoch: number };

export async function runGroupSteps(line: Line, steps: GroupStep[]): Promise<string[]> {
  const name = line.session.names.input;
  return new Groups(new GroupView(line, { name, topicId: (await line.topic(name)).topicId })).run(steps);
}

/** Members of both protocols, their commits, and what an operator does to their group. */
class Groups {
  private readonly classic: ClassicMembers;
  private readonly consumers: ConsumerMembers;
  private producer: Producer | undefined;
  private offset = 0;

  constructor(private readonly view: GroupView) {
    this.classic = new ClassicMembers(view);
    this.consumers = new ConsumerMembers(view);
  }

  async run(steps: GroupStep[]): Promise<string[]> {
    const answers: string[] = [];
    for (const step of steps) answers.push(`${await this.perform(step)}${await this.classic.collect()}`);
    answers.push(await this.describe());
    if (this.producer) await this.endTransaction(false);
    await this.leave(
      (await this.view.look()).memberIds.map((memberId) => ({ memberId, groupInstanceId: null })),
    );
    await this.perform({ op: 'delete-group' });
    return answers;
  }

  private async perform(step: GroupStep): Promise<string> {
    const { line, groupId, topic } = this.view;
    switch (step.op) {
      case 'commit':
      case 'commit-in-transaction':
        return this.commit(step);
      case 'fetch-offsets':
        return this.fetchOffsets(step);
      case 'end-transaction':
        return this.endTransaction(step.commit);
      case 'evict': {
        const groupInstanceId = instanceOf(step.who);
        return this.leave([
          { memberId: groupInstanceId ? '' : (this.view.claimOf(step.who)?.memberId ?? ''), groupInstanceId },
        ]);
      }
      case 'describe':
        return this.describe();
      case 'delete-offsets': {
        const answer = await line.call(GROUP_COORDINATOR, OffsetDelete, {
          groupId,
          topics: [{ ...topic, partitions: [{}] }],
        });
        return told(answer.errorCode ? answer : firstRow(answer));
      }
      case 'delete-group':
        return told((await line.call(GROUP_COORDINATOR, DeleteGroups, { groupIds: [groupId] })).groups[0], {
          groupId: undefined,
        });
      default:
        return step.who.startsWith('classic')
          ? this.classic.perform(step as ClassicStep)
          : this.consumers.perform(step as ConsumerStep);
    }
  }

  private async leave(members: Omit<Claim, 'generationId'>[]): Promise<string> {
    const answer = await this.view.line.call(GROUP_COORDINATOR, LeaveGroup, {
      groupId: this.view.groupId,
      members,
    });
    return told(answer.members[0] ?? answer, { memberId: undefined });
  }

  /** `old` takes a version from before the `consumer` protocol, and the classic transaction protocol. */
  private async commit({
    op,
    who,
    stale,
    partition,
    old,
  }: Extract<GroupStep, { partition: number }>): Promise<string> {
    const { line, groupId, topic } = this.view;
    const topics = [
      { ...topic, partitions: [{ partition, offset: ++this.offset, leaderEpoch: 0, metadata: who }] },
    ];
    const request = { groupId, ...(this.view.claimOf(who, stale) ?? OUTSIDER), topics };
    if (op === 'commit')
      return told(firstRow(await line.call(GROUP_COORDINATOR, OffsetCommit, request, old ? 8 : 10)));
    const producer = await this.transactionalProducer();
    if (old) await line.call(TRANSACTION_COORDINATOR, AddOffsetsToTxn, { ...producer, groupId });
    return told(
      firstRow(await line.call(GROUP_COORDINATOR, TxnOffsetCommit, { ...request, ...producer }, old ? 3 : 5)),
    );
  }

  private async fetchOffsets({ who, stale, requireStable, old }: Step<'fetch-offsets'>): Promise<string> {
    const { line, groupId, topic } = this.view;
    const claim = this.view.claimOf(who, stale);
    const groups = [
      {
        groupId,
        memberId: claim?.memberId ?? null,
        memberEpoch: claim?.generationId ?? -1,
        topics: [{ ...topic, partitions: [0, 1, 2] }],
      },
    ];
    const answer = await line.call(
      GROUP_COORDINATOR,
      OffsetFetch,
      { groupId, topics: null, groups, requireStable },
      old ? 7 : 10,
    );
    const group = answer.groups[0] ?? answer;
    const rows = group.topics.flatMap(({ partitions }) =>
      partitions.map((row) => `${row.partition} ${told(row)}`),
    );
    return told(group, { groupId: undefined, topics: rows.sort() });
  }

  private async transactionalProducer(): Promise<Producer> {
    const { line, groupId: transactionalId } = this.view;
    this.producer ??= await until('a producer id', async () => {
      const answer = await line.call(TRANSACTION_COORDINATOR, InitProducerId, {
        transactionalId,
        transactionTimeoutMs: TIMEOUT_MS,
      });
      return answer.errorCode !== ERROR_CODES.COORDINATOR_LOAD_IN_PROGRESS && { transactionalId, ...answer };
    });
    return this.producer;
  }

  private async endTransaction(commit: boolean): Promise<string> {
    const { line } = this.view;
    const producer = await this.transactionalProducer();
    const answer = await line.call(TRANSACTION_COORDINATOR, EndTxn, { ...producer, commit });
    await line.session.awaitMarkers(producer.transactionalId);
    if (answer.errorCode === 0) this.producer = { ...producer, ...answer };
    return told(answer, { producerId: undefined });
  }

  private async describe(): Promise<string> {
    const { view } = this;
    const { classic, consumer } = await view.describe();
    const { groups } = await view.line.call(GROUP_COORDINATOR, ListGroups, {});
    const shown = <Member extends { memberId: string }>(
      members: Member[] = [],
      changes: (member: Member) => object,
    ): string[] =>
      members
        .map((member) =>
          JSON.stringify({
            ...member,
            memberId: view.aliasOf(member.memberId),
            ...changes(member),
          }).replaceAll('"', ''),
        )
        .sort();
    const partitionsOf = ({ topicPartitions }: { topicPartitions: { partitions: number[] }[] }): number[] =>
      topicPartitions.flatMap(({ partitions }) => partitions).sort();
    const classicMembers = shown(classic?.members, ({ metadata, assignment }) => ({
      metadata: metadata.length,
      assignment: assignment.length,
    }));
    const consumerMembers = shown(consumer?.members, (member) => ({
      subscribedTopicNames: member.subscribedTopicNames.length,
      subscribedTopicRegex: member.subscribedTopicRegex?.length,
      assignment: partitionsOf(member.assignment),
      targetAssignment: partitionsOf(member.targetAssignment),
    }));
    return [
      told(classic, { groupId: undefined, members: classicMembers }),
      told(consumer, { groupId: undefined, members: consumerMembers }),
      JSON.stringify({ ...groups.find(({ groupId }) => groupId === view.groupId), groupId: undefined }),
    ].join(', ');
  }
}
