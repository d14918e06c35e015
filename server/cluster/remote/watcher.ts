import { TOPIC_ROLES, type TopicRole } from '@/lib/core/events/types';
import { Fetch } from '@/server/wire/generated/fetch';
import { byTopic } from '@/server/wire/topics';
import type { AdoptedLog, Identify, Report, RunNames } from '../cluster';
import { eachRecord } from '../log-event';
import { ignoreUnreachable } from './address';
import type { Brokers } from './brokers';
import { committedOffsets } from './coordinators';
import { logEnds, partitionsIn, rowOf, type TopicPartition } from './log-ends';
import { PartitionWatch } from './partition-watch';

const PAUSE_MS = 100;
const PARTITION_BYTES = 1024 * 1024;
const FETCH_BYTES = 4 * PARTITION_BYTES;

export interface Watched {
  names: RunNames;
  partitions: TopicPartition[];
  consumer: boolean;
}

/** Looks at a run's partitions and group on a real cluster, again and again, and reports what has changed. */
export class Watcher {
  private watches: PartitionWatch[];
  private readonly groupOffsets = new Map<number, number>();
  /** Looks take turns. After one has failed for good, each later one fails with it. */
  private latestLook = Promise.resolve(false);

  constructor(
    private readonly brokers: Brokers,
    private readonly watched: Watched,
    identify: Identify,
    private readonly report: Report,
  ) {
    this.watches = watched.partitions.map((state) => {
      const topic = TOPIC_ROLES.find((role) => watched.names[role] === state.topic) ?? 'input';
      return new PartitionWatch(
        state,
        { topic, partition: state.partition },
        brokers,
        eachRecord(identify),
        report,
      );
    });
    // It ends when the connections are closed. Any other failure reaches the run through its next look.
    this.keepLooking().catch(() => undefined);
  }

  /** Watches a topic that others may write to as well, from the given offsets on. */
  adopt(
    partitions: { state: TopicPartition; number: number; from: number }[],
    log: AdoptedLog,
    role: TopicRole,
  ): Promise<boolean> {
    return this.betweenLooks(() => {
      for (const { state, number, from } of partitions) {
        const ref = { topic: role, partition: number };
        const watch = new PartitionWatch(state, ref, this.brokers, log.read, this.report);
        this.watches.push(watch.sharedFrom(from, log.recall));
      }
    });
  }

  release(topic: string): Promise<boolean> {
    return this.betweenLooks(() => {
      this.watches = this.watches.filter(({ state }) => state.topic !== topic);
    });
  }

  /** The run has written all that it will write. */
  endWrites(): Promise<boolean> {
    return this.betweenLooks(() => {
      for (const watch of this.watches) watch.endWrites();
    });
  }

  /** Reports the state as of now or later, and says whether every log is stable and reported to its end. */
  look(): Promise<boolean> {
    this.latestLook = this.latestLook.then(
      async () => (await this.lookOnce().catch(ignoreUnreachable)) ?? false,
    );
    return this.latestLook;
  }

  private betweenLooks(change: () => void): Promise<boolean> {
    this.latestLook = this.latestLook.then(() => {
      change();
      return false;
    });
    return this.latestLook;
  }

  private async keepLooking(): Promise<void> {
    for (;;) {
      const positions = this.watches.map(({ position }) => position);
      await this.look();
      const catchingUp = this.watches.some(
        (watch, index) => watch.behind && watch.position !== positions[index],
      );
      await this.brokers.pause(catchingUp ? 0 : PAUSE_MS);
    }
  }

  private async lookOnce(): Promise<boolean> {
    const metadata = await this.brokers.metadata([...new Set(this.watches.map(({ state }) => state.topic))]);
    for (const state of partitionsIn(metadata)) this.watchOf(state)?.update(state);
    const live = metadata.brokers.map(({ nodeId }) => nodeId);
    const onEachBroker = async (
      ask: (broker: number) => Promise<PartitionWatch[]>,
    ): Promise<PartitionWatch[]> => {
      const answers = await Promise.all(live.map((broker) => ask(broker).catch(ignoreUnreachable)));
      return answers.flatMap((watches) => watches ?? []);
    };
    const fetched = await onEachBroker((broker) => this.fetchFrom(broker));
    const settled = await onEachBroker((broker) => this.readEndsOn(broker));
    if (this.watched.consumer) await this.readGroupOffsets();
    return fetched.length === this.watches.length && settled.length === this.watches.length;
  }

  /** Gives the partitions that the broker served as their leader. */
  private async fetchFrom(broker: number): Promise<PartitionWatch[]> {
    const led = this.watches.filter(({ state }) => state.leader === broker);
    if (led.length === 0) return [];
    for (const watch of led) await watch.compareWithLeader();
    const { topics } = await this.brokers.call(broker, Fetch, 11, {
      maxBytes: FETCH_BYTES,
      topics: byTopic(
        led.map(({ state }) => state),
        (state) => ({
          partition: state.partition,
          currentLeaderEpoch: state.leaderEpoch,
          fetchOffset: this.watchOf(state)?.position,
          maxBytes: PARTITION_BYTES,
        }),
      ),
    });
    const served: PartitionWatch[] = [];
    for (const watch of led) {
      const row = rowOf(topics, watch.state);
      if (row && (await watch.read(row))) served.push(watch);
    }
    return served;
  }

  /** Gives the partitions that the broker leads and that are settled. */
  private async readEndsOn(broker: number): Promise<PartitionWatch[]> {
    const held = this.watches.filter(({ state }) => state.replicas.includes(broker));
    const states = held.map(({ state }) => state);
    const ends = await logEnds(this.brokers, broker, states);
    for (const [index, watch] of held.entries()) {
      const end = ends[index];
      if (end !== undefined) await watch.noteReplicaEnd(broker, end).catch(ignoreUnreachable);
    }
    return held.filter((watch, index) => watch.state.leader === broker && watch.isSettledAt(ends[index]));
  }

  private async readGroupOffsets(): Promise<void> {
    const { group, input } = this.watched.names;
    const topics = await committedOffsets(this.brokers, group);
    for (const { partition, offset } of topics.find(({ name }) => name === input)?.partitions ?? []) {
      if (offset < 0 || this.groupOffsets.get(partition) === offset) continue;
      this.groupOffsets.set(partition, offset);
      this.report({ type: 'group-offset', partition, offset });
    }
  }

  private watchOf({ topic, partition }: TopicPartition): PartitionWatch | undefined {
    return this.watches.find(({ state }) => state.topic === topic && state.partition === partition);
  }
}
