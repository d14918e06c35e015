import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { groupPaceOf } from '../configs/group-configs';
import type { StateLog } from '../coordinators/state-log';
import type { PartitionName } from '../coordinators/transaction';
import { refusal } from '../refusal';
import type { Controller } from '../replication/controller';
import { SETTINGS } from '../settings';
import { Timers } from '../timers';
import type { Waits } from '../waits';
import { ClassicGroup } from './classic-group';
import { ConsumerGroup, EPOCH, type HeartbeatAnswer, type HeartbeatRequest } from './consumer-group';
import type { CommitClaim, GroupHost, JoinAnswer, JoinRequest } from './group';
import { GroupOffsets } from './group-offsets';
import { upgraded } from './migration';
import type { GroupOffset, GroupRecord, StoredGroup } from './stored';
import { NEW_CONSUMER_GROUP } from './targets';

const FIRST_COMMIT_VERSION_WITH_NOT_FOUND = 9;
/** Keeps a member id within what a string on the wire can hold. */
const MAX_PREFIX_LENGTH = 1000;

interface Services {
  waits: Waits;
  controller: Controller;
  onOffset(offset: GroupOffset): void;
}

export type AnyGroup = ClassicGroup | ConsumerGroup;

/** The groups of both protocols. One that is empty goes to whichever protocol asks next, and keeps its offsets. */
export class GroupCoordinator {
  readonly offsets: GroupOffsets;
  private readonly groups = new Map<string, { group: AnyGroup; timers: Timers }>();
  private newcomers = 0;

  constructor(
    private readonly log: StateLog<GroupRecord>,
    private readonly services: Services,
  ) {
    const records = [...log.values.values()];
    for (const record of records) if (record.kind !== 'offset') this.open(record.groupId, record);
    for (const { groupId } of records) if (!this.find(groupId)) this.open(groupId);
    this.offsets = new GroupOffsets(log, services.waits, services.onOffset);
  }

  find(groupId: string): AnyGroup | undefined {
    return this.groups.get(groupId)?.group;
  }

  list(): [groupId: string, group: AnyGroup][] {
    return [...this.groups].map(([groupId, { group }]) => [groupId, group]);
  }

  join(request: JoinRequest): Promise<JoinAnswer> | JoinAnswer {
    const { groupId, memberId } = request;
    const found = this.find(groupId);
    if (found?.type === 'classic') return found.join(request);
    if (found && found.state !== 'Empty') return this.onceStored(found.classicProtocol.join(request));
    if (memberId !== '') return { errorCode: ERROR_CODES.UNKNOWN_MEMBER_ID, memberId };
    const group = this.open(groupId);
    if (found && group.type === 'classic') this.store(groupId, group.snapshot());
    return group.classicProtocol.join(request);
  }

  heartbeat(request: HeartbeatRequest): Promise<HeartbeatAnswer> | HeartbeatAnswer {
    const { groupId } = request;
    let group = this.find(groupId);
    if (group?.type !== 'consumer' && request.memberEpoch === EPOCH.join) {
      const stored = group ? upgraded(group.snapshot(), this.services.controller) : NEW_CONSUMER_GROUP;
      if (!stored)
        return refusal(
          'GROUP_ID_NOT_FOUND',
          `Cannot upgrade classic group ${groupId}: it has its own protocol or assignor.`,
        );
      group = this.open(groupId, stored);
    }
    if (group?.type !== 'consumer')
      return refusal('GROUP_ID_NOT_FOUND', `Consumer group ${groupId} not found.`);
    return this.onceStored(group.heartbeat(request));
  }

  /** A commit from outside creates the group. */
  checkCommit(groupId: string, claim: CommitClaim, partitions: PartitionName[]): number {
    const group = this.find(groupId) ?? (claim.generationId < 0 ? this.open(groupId) : undefined);
    if (group) return group.checkCommit(claim, partitions);
    const knowsNotFound = !claim.transactional && claim.version >= FIRST_COMMIT_VERSION_WITH_NOT_FOUND;
    return knowsNotFound ? ERROR_CODES.GROUP_ID_NOT_FOUND : ERROR_CODES.ILLEGAL_GENERATION;
  }

  async deleteGroup(groupId: string): Promise<number> {
    const group = this.find(groupId);
    if (!group) return ERROR_CODES.GROUP_ID_NOT_FOUND;
    if (group.state !== 'Empty') return ERROR_CODES.NON_EMPTY_GROUP;
    this.close(groupId);
    const keys = [...this.log.values].filter(([, record]) => record.groupId === groupId);
    return this.log.write(
      keys.map(([key]) => [key, null]),
      SETTINGS.groupWriteTimeoutMs,
    );
  }

  resign(): void {
    for (const { group } of this.groups.values()) group.dismiss(ERROR_CODES.NOT_COORDINATOR);
  }

  /** No member may act on an assignment that the next coordinator would not know. */
  private async onceStored<Answer>(answer: Answer): Promise<Answer | { errorCode: number }> {
    const errorCode = await this.log.replicated(SETTINGS.groupWriteTimeoutMs);
    return errorCode ? { errorCode } : answer;
  }

  /** It takes the place of any group of this id. */
  private open(groupId: string, stored?: StoredGroup): AnyGroup {
    const { controller } = this.services;
    this.close(groupId);
    const timers = new Timers(this.log.timers);
    const host: GroupHost = {
      clock: timers,
      controller,
      pace: () => groupPaceOf(controller.groupConfigs.get(groupId)),
      // With the time, a later coordinator never hands out an id again; and unlike a random one, it repeats with the run.
      newMemberId: (prefix) => `${prefix.slice(0, MAX_PREFIX_LENGTH)}-${timers.now()}-${++this.newcomers}`,
      store: (group, then) => {
        if (this.groups.get(groupId)?.timers === timers) this.store(groupId, group, then);
      },
      replace: (next, rebalance) => {
        const group = this.open(groupId, next);
        this.store(groupId, next);
        if (rebalance && group.type === 'classic') group.rebalance();
      },
    };
    const group =
      stored?.kind === 'consumer' ? new ConsumerGroup(host, stored) : new ClassicGroup(host, stored);
    this.groups.set(groupId, { group, timers });
    return group;
  }

  private close(groupId: string): void {
    const open = this.groups.get(groupId);
    open?.timers.stop();
    open?.group.dismiss(ERROR_CODES.REBALANCE_IN_PROGRESS);
    this.groups.delete(groupId);
  }

  private store(groupId: string, group: StoredGroup, then?: (errorCode: number) => void): void {
    this.log
      .write([[JSON.stringify([groupId]), { ...group, groupId }]], SETTINGS.groupWriteTimeoutMs)
      .then(then)
      .catch(this.services.waits.fail);
  }
}
