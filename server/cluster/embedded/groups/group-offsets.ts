import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Marker } from '@/server/wire/record-batch';
import type { Changes, StateLog } from '../coordinators/state-log';
import {
  includesPartition,
  type MarkerTarget,
  type PartitionName,
  type ProducerIdentity,
} from '../coordinators/transaction';
import { SETTINGS } from '../settings';
import type { Waits } from '../waits';
import type { GroupOffset, GroupRecord, StoredOffset } from './stored';

function keyOf({ groupId, topic, partition, pendingFor }: StoredOffset): string {
  return JSON.stringify([groupId, topic, partition, pendingFor]);
}

/** The groups' offsets, also those that wait for the end of a transaction. */
export class GroupOffsets implements MarkerTarget {
  constructor(
    private readonly log: StateLog<GroupRecord>,
    private readonly waits: Waits,
    private readonly onOffset: (offset: GroupOffset) => void,
  ) {
    this.tell(this.all());
  }

  get isWritable(): boolean {
    return this.log.isWritable;
  }

  /** With a producer, the offsets take effect only once its transaction commits. */
  commit(offsets: GroupOffset[], producer?: ProducerIdentity): Promise<number> {
    const facts = {
      writtenAt: this.log.end,
      pendingFor: producer?.producerId ?? null,
      pendingEpoch: producer?.producerEpoch,
    };
    const records = offsets.map((offset): StoredOffset => ({ ...offset, kind: 'offset', ...facts }));
    return this.write(records.map((record) => [keyOf(record), record]));
  }

  /** Whether this producer's open transaction has committed offsets already. */
  isInTransaction({ producerId, producerEpoch }: ProducerIdentity): boolean {
    return this.all().some(
      ({ pendingFor, pendingEpoch }) => pendingFor === producerId && pendingEpoch === producerEpoch,
    );
  }

  /** Offsets are given out only once they are replicated. */
  async of(
    groupId: string,
  ): Promise<{ errorCode: number; committed: GroupOffset[]; pending: GroupOffset[] }> {
    const offsets = this.all().filter((offset) => offset.groupId === groupId);
    return {
      errorCode: await this.log.replicated(SETTINGS.groupWriteTimeoutMs),
      committed: offsets.filter(({ pendingFor }) => pendingFor === null),
      pending: offsets.filter(({ pendingFor }) => pendingFor !== null),
    };
  }

  writeMarker({ producerId, commit }: Marker): Promise<number> {
    const changes: Changes<GroupRecord> = [];
    for (const pending of this.all().filter(({ pendingFor }) => pendingFor === producerId)) {
      const committed = { ...pending, pendingFor: null };
      const current = this.log.values.get(keyOf(committed));
      const isOvertaken = current?.kind === 'offset' && current.writtenAt > pending.writtenAt;
      changes.push([keyOf(pending), null]);
      if (commit && !isOvertaken) changes.push([keyOf(committed), committed]);
    }
    return this.write(changes);
  }

  delete(groupId: string, partitions: PartitionName[]): Promise<number> {
    return this.deleteWhere((offset) => offset.groupId === groupId && includesPartition(partitions, offset));
  }

  forgetTopic(topic: string): void {
    this.deleteWhere((offset) => offset.topic === topic).catch(this.waits.fail);
  }

  private all(): StoredOffset[] {
    return [...this.log.values.values()].filter((record) => record.kind === 'offset');
  }

  private deleteWhere(matches: (offset: StoredOffset) => boolean): Promise<number> {
    return this.write(
      this.all()
        .filter(matches)
        .map((offset) => [keyOf(offset), null]),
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
