import { type PartitionRef, TOPIC_ROLES } from '@/lib/core/events/types';
import { decodeBatchHeader } from '@/server/wire/record-batch';
import type { Identify, ReadBatch, Report, RunNames } from '../cluster';
import { eachRecord, logEventOf } from '../log-event';
import type { ClusterState } from './cluster-state';
import type { PartitionObserver } from './replication/partition';
import { lastStableOffset, type TopicPartition } from './replication/topic-partition';
import type { Entry } from './storage/log';

export function watchCluster(
  cluster: ClusterState,
  names: RunNames,
  identify: Identify,
  report: Report,
): void {
  const watchers = TOPIC_ROLES.flatMap((topic) =>
    (cluster.controller.topics.get(names[topic])?.partitions ?? []).map(
      (watched, partition) =>
        new PartitionWatcher(watched, { topic, partition }, eachRecord(identify), report),
    ),
  );
  for (const watcher of watchers) watcher.start();
  cluster.controller.listeners.push(report);

  const groupOffsets = new Map<number, number>();
  cluster.offsetListeners.push(({ groupId, topic, partition, offset }) => {
    if (groupId !== names.group || topic !== names.input || groupOffsets.get(partition) === offset) return;
    groupOffsets.set(partition, offset);
    report({ type: 'group-offset', partition, offset });
  });
}

/** Tells one story of a partition: its leader's log, whoever that is. */
export class PartitionWatcher implements PartitionObserver {
  /** The entries of the last leader, and how many of them have been reported. */
  private entries: Entry<Buffer>[] = [];
  private reported = 0;
  private high = 0;
  private lastStable = 0;

  constructor(
    private readonly partition: TopicPartition,
    private readonly ref: PartitionRef,
    private readonly read: ReadBatch,
    private readonly report: Report,
  ) {}

  start(): void {
    this.partition.observers.push(this);
    this.leadershipChanged();
    this.settled();
  }

  leadershipChanged(): void {
    const { leader, isr } = this.partition.leadership;
    this.report({ type: 'leadership', ...this.ref, leader, isr, replicas: this.partition.rules.replicas });
    const entries = this.partition.replicaOn(leader)?.log.entries ?? this.entries;
    let shared = this.reported;
    while (shared > 0 && entries[shared - 1] !== this.entries[shared - 1]) shared--;
    const firstLost = shared < this.reported ? this.entries[shared] : undefined;
    if (firstLost) this.report({ type: 'truncated', ...this.ref, offset: firstLost.offset });
    this.entries = entries;
    this.reported = shared;
    this.reportNewEntries();
  }

  logChanged(broker: number, end: number, cut: boolean): void {
    this.reportNewEntries();
    const { topic, partition } = this.ref;
    this.report({ type: 'replica', topic, partition, broker, end, cut });
  }

  settled(): void {
    const leader = this.partition.replicaOn(this.partition.leadership.leader);
    if (!leader) return;
    const high = leader.highWatermark;
    const lastStable = lastStableOffset(leader);
    if (high === this.high && lastStable === this.lastStable) return;
    this.high = high;
    this.lastStable = lastStable;
    const { topic, partition } = this.ref;
    this.report({ type: 'watermarks', topic, partition, high, lastStable });
  }

  private reportNewEntries(): void {
    while (this.reported < this.entries.length) {
      const { payload } = this.entries[this.reported++] as Entry<Buffer>;
      this.report(logEventOf(payload, decodeBatchHeader(payload), this.ref, this.read));
    }
  }
}
