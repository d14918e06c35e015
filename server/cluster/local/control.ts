import pLimit, { type LimitFunction } from 'p-limit';
import { getOrAdd } from '@/lib/collections';
import { LIMITS } from '@/lib/limits';
import { ClusterError, type PartitionState } from '../cluster';
import { committedOffsets, describeTransaction } from '../remote/coordinators';
import {
  agreedPartitions,
  leadersServe,
  logEnds,
  partitionsIn,
  type TopicPartition,
} from '../remote/log-ends';
import type { FaultControl, FaultScope } from '../remote/session-host';
import { BROKERS } from './compose';
import { INTERNAL_TOPIC_NAMES, type Supervisor } from './supervisor';

/** Broker faults on real processes. */
export class LocalControl implements FaultControl {
  private readonly releases = new Set<() => void>();
  /** Each broker takes one order at a time, so that a start cannot overtake a stop. */
  private readonly orders = new Map<number, LimitFunction>();

  constructor(
    private readonly supervisor: Supervisor,
    private readonly run: FaultScope,
  ) {}

  get coordinatorsStuck(): boolean {
    const needed = Number(this.supervisor.broker(1).node.settings['transaction.state.log.min.isr']);
    return this.supervisor.running.length < needed;
  }

  async partition(partition: number): Promise<PartitionState> {
    if (this.supervisor.running.length === 0) return { leader: null, isr: [], replicas: [] };
    const { leader, isr, replicas } = await this.until('metadata', () => this.inputPartition(partition));
    return { leader: leader < 0 ? null : leader, isr, replicas };
  }

  leaderEnd(partition: number): Promise<number> {
    return this.until("the leader's log end", async () => {
      const state = await this.inputPartition(partition);
      return state && (await logEnds(this.run.link, state.leader, [state]))[0];
    });
  }

  async awaitReplicated(): Promise<void> {
    await this.until('the followers to catch up', async () => {
      const { running } = this.supervisor;
      if (running.length === 0) return true;
      const partitions = await this.partitions();
      const ends = new Map<number, (number | undefined)[]>();
      await Promise.all(
        running.map(async (id) => ends.set(id, await logEnds(this.run.link, id, partitions))),
      );
      return partitions.every(({ leader, replicas }, index) => {
        if (!ends.has(leader)) return true;
        const { heldFollowers } = this.supervisor.broker(leader).relay;
        const leaderEnd = ends.get(leader)?.[index];
        const free = replicas.filter((id) => ends.has(id) && !heldFollowers.includes(id));
        return leaderEnd !== undefined && free.every((id) => ends.get(id)?.[index] === leaderEnd);
      });
    });
  }

  holdReplication(leader: number, followers: number[]): () => void {
    const { relay } = this.supervisor.broker(leader);
    const report = (): void =>
      this.run.report({ type: 'replication-held', leader, followers: relay.heldFollowers });
    if (this.run.link.closed) return () => undefined;
    this.supervisor.disturb();
    const endHold = relay.hold(followers);
    report();
    const release = (): void => {
      if (!this.releases.delete(release)) return;
      endHold();
      report();
    };
    this.releases.add(release);
    return release;
  }

  kill(broker: number): Promise<void> {
    return this.inTurn(broker, () => this.end(broker, 'SIGKILL'));
  }

  stop(broker: number): Promise<void> {
    return this.inTurn(broker, async () => {
      await this.end(broker, 'SIGTERM');
      await this.until(`broker ${broker} to leave the cluster`, async () => {
        if (this.supervisor.running.length === 0) return true;
        return (await this.run.link.metadata([])).brokers.every(({ nodeId }) => nodeId !== broker);
      });
    });
  }

  start(broker: number): Promise<void> {
    return this.inTurn(broker, async () => {
      if (this.supervisor.broker(broker).node.running) return;
      await this.supervisor.start(broker, this.run.link);
      this.run.report({ type: 'broker', broker, state: 'running' });
    });
  }

  /**
   * The controller elects in the same step in which it drops or admits a broker. So once every running broker
   * lists just those that run, a partition that still has no leader can get none.
   */
  async awaitElection(): Promise<void> {
    const { link, topics, names } = this.run;
    await this.until('an election', async () => {
      const { running } = this.supervisor;
      const agreed = await agreedPartitions(link, running, [...topics, ...INTERNAL_TOPIC_NAMES]);
      const listed = agreed?.views.map(({ brokers }) => brokers.map(({ nodeId }) => nodeId).sort());
      if (!agreed || listed?.some((ids) => ids.join() !== running.join())) return false;
      if (!(await leadersServe(link, agreed.partitions))) return false;
      // A coordinator turns requests away until it has read its log.
      const [transactions, groups] = INTERNAL_TOPIC_NAMES.map((name) =>
        agreed.partitions.some(({ topic, leader }) => topic === name && leader >= 0),
      );
      if (transactions) await describeTransaction(link, names.group);
      if (groups) await committedOffsets(link, names.group);
      return true;
    });
    await this.run.look();
  }

  releaseHolds(): void {
    for (const release of this.releases) release();
  }

  async lift(): Promise<void> {
    this.releaseHolds();
    await Promise.all(BROKERS.map((broker) => this.start(broker)));
  }

  private async end(broker: number, signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const { node, relay } = this.supervisor.broker(broker);
    if (!node.running) return;
    // What only this broker holds cannot be seen once it is dead.
    await this.run.look();
    if (this.run.link.closed) throw new ClusterError('The run is over.');
    this.supervisor.disturb();
    await node.end(signal);
    relay.cutAll();
    this.run.report({ type: 'broker', broker, state: signal === 'SIGKILL' ? 'killed' : 'stopped' });
  }

  private inTurn(broker: number, order: () => Promise<void>): Promise<void> {
    return getOrAdd(this.orders, broker, () => pLimit(1))(() => {
      if (this.run.link.closed) throw new ClusterError('The run is over.');
      return order();
    });
  }

  private async partitions(): Promise<TopicPartition[]> {
    return partitionsIn(await this.run.link.metadata(this.run.topics));
  }

  private async inputPartition(index: number): Promise<TopicPartition | undefined> {
    const wanted = this.run.input[index];
    return (await this.partitions()).find(
      ({ topic, partition }) => topic === wanted?.topic && partition === wanted.partition,
    );
  }

  private until<Value>(goal: string, check: () => Promise<Value | undefined | false>): Promise<Value> {
    return this.run.link.until(goal, LIMITS.healingMs, check);
  }
}
