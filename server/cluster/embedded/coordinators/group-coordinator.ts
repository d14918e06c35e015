import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Marker } from '@/server/wire/record-batch';
import { SETTINGS } from '../settings';
import type { Waits } from '../waits';
import { Group, type MemberClaim, type StoredGroup } from './group';
import type { Changes, StateLog } from './state-log';
import type { PartitionName } from './transaction';

export interface GroupOffset extends PartitionName {
  groupId: string;
  offset: number;
  leaderEpoch: number;
  metadata: string | null;
}

/** `writtenAt` is the place in the log, which decides between a plain commit and a transactional one. */
type StoredOffset = GroupOffset & { kind: 'offset'; writtenAt: number; pendingFor: number | null };

export type GroupRecord = StoredOffset | (StoredGroup & { kind: 'group'; groupId: string });

function keyOf({ groupId, topic, partition, pendingFor }: StoredOffset): string {
  return JSON.stringify([groupId, topic, partition, pendingFor]);
}

/** Consumer groups and their offsets, also those that wait for the end of a transaction. */
export class GroupCoordinator {
  private readonly groups = new Map<string, Group>();

  constructor(
    private readonly log: StateLog<GroupRecord>,
    private readonly waits: Waits,
    private readonly onOffset: (offset: GroupOffset) => void,
  ) {
    const records = [...log.values.values()];
    for (const record of records) if (record.kind === 'group') this.open(record.groupId, record);
    for (const record of records) this.open(record.groupId);
    this.tell(records);
  }

  find(groupId: string): Group | undefined {
    return this.groups.get(groupId);
  }

  open(groupId: string, stored?: StoredGroup): Group {
    const store = (group: StoredGroup, then?: (errorCode: number) => void): void => {
      this.write([[JSON.stringify([groupId]), { ...group, kind: 'group', groupId }]])
        .then(then)
        .catch(this.waits.fail);
    };
    const group = this.groups.get(groupId) ?? new Group(this.log.timers, store, stored);
    this.groups.set(groupId, group);
    return group;
  }

  /** With a producer id, the offsets take effect only once that producer's transaction commits. */
  async commit(
    claim: MemberClaim & { groupId: string },
    offsets: GroupOffset[],
    pendingFor: number | null,
  ): Promise<number> {
    if (!this.find(claim.groupId) && claim.generationId >= 0) return ERROR_CODES.ILLEGAL_GENERATION;
    const refusal = this.open(claim.groupId).checkCommit(claim, pendingFor !== null);
    if (refusal) return refusal;
    const writtenAt = this.log.end;
    const records = offsets.map(
      (offset): StoredOffset => ({ ...offset, kind: 'offset', writtenAt, pendingFor }),
    );
    return this.write(records.map((record) => [keyOf(record), record]));
  }

  /** Offsets are given out only once they are replicated. */
  async offsetsOf(
    groupId: string,
  ): Promise<{ errorCode: number; committed: GroupOffset[]; pending: GroupOffset[] }> {
    const offsets = this.offsets().filter((offset) => offset.groupId === groupId);
    return {
      errorCode: await this.log.replicated(SETTINGS.groupWriteTimeoutMs),
      committed: offsets.filter(({ pendingFor }) => pendingFor === null),
      pending: offsets.filter(({ pendingFor }) => pendingFor !== null),
    };
  }

  get isWritable(): boolean {
    return this.log.isWritable;
  }

  writeMarker({ producerId, commit }: Marker): Promise<number> {
    const changes: Changes<GroupRecord> = [];
    for (const pending of this.offsets().filter(({ pendingFor }) => pendingFor === producerId)) {
      const committed = { ...pending, pendingFor: null };
      const current = this.log.values.get(keyOf(committed));
      const isOvertaken = current?.kind === 'offset' && current.writtenAt > pending.writtenAt;
      changes.push([keyOf(pending), null]);
      if (commit && !isOvertaken) changes.push([keyOf(committed), committed]);
    }
    return this.write(changes);
  }

  async deleteGroup(groupId: string): Promise<number> {
    const group = this.find(groupId);
    if (!group) return ERROR_CODES.GROUP_ID_NOT_FOUND;
    if (!group.isEmpty) return ERROR_CODES.NON_EMPTY_GROUP;
    this.groups.delete(groupId);
    return this.deleteWhere((record) => record.groupId === groupId);
  }

  forgetTopic(topic: string): void {
    this.deleteWhere((record) => record.kind === 'offset' && record.topic === topic).catch(this.waits.fail);
  }

  resign(): void {
    for (const group of this.groups.values()) group.resign();
  }

  private offsets(): StoredOffset[] {
    return [...this.log.values.values()].filter((record) => record.kind === 'offset');
  }

  private deleteWhere(matches: (record: GroupRecord) => boolean): Promise<number> {
    return this.write(
      [...this.log.values].filter(([, record]) => matches(record)).map(([key]) => [key, null]),
    );
  }

  private async write(changes: Changes<GroupRecord>): Promise<number> {
    const errorCode = await this.log.write(changes, SETTINGS.groupWriteTimeoutMs);
    if (errorCode === ERROR_CODES.NONE) this.tell(changes.map(([, record]) => record));
    return errorCode;
  }

  private tell(records: (GroupRecord | null)[]): void {
    for (const record of records)
      if (record?.kind === 'offset' && record.pendingFor === null) this.onOffset(record);
  }
}
