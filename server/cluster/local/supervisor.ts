import { randomBytes } from 'node:crypto';
import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { ElectLeaders } from '@/server/wire/generated/elect-leaders';
import { byTopic } from '@/server/wire/topics';
import { ClusterError } from '../cluster';
import { COORDINATOR_REPLICAS } from '../placement';
import type { Route } from '../remote/address';
import { Brokers } from '../remote/brokers';
import { handsOutProducerIds } from '../remote/coordinators';
import { agreedPartitions, isWhole } from '../remote/log-ends';
import { BROKERS } from './compose';
import type { KafkaNode, LocalBroker, Nodes } from './nodes';
import { warmUp } from './warm-up';

const START_LIMIT_MS = 180_000;

const { groups, transactions } = COORDINATOR_REPLICAS;
const INTERNAL_TOPICS = [
  { name: '__transaction_state', replicas: transactions, minIsrSetting: 'transaction.state.log.min.isr' },
  { name: '__consumer_offsets', replicas: groups, minIsrSetting: 'min.insync.replicas' },
];
export const INTERNAL_TOPIC_NAMES = INTERNAL_TOPICS.map(({ name }) => name);

/** Starts the local cluster's processes, and brings them back to the same state after every broker fault. */
export class Supervisor {
  private readonly link: Brokers;
  private disturbed = true;
  private restoring: Promise<void> | undefined;

  constructor(
    private readonly nodes: Nodes,
    route: Route,
  ) {
    this.link = new Brokers(route);
  }

  get running(): number[] {
    return BROKERS.filter((id) => this.broker(id).node.running);
  }

  broker(id: number): LocalBroker {
    const broker = this.nodes.brokers.get(id);
    if (!broker) throw new ClusterError(`The local cluster has no broker ${id}.`);
    return broker;
  }

  async format(): Promise<void> {
    await Promise.all(this.allNodes.map((node) => node.format()));
  }

  onDeath(listener: (failure: ClusterError) => void): void {
    for (const node of this.allNodes) node.onDeath = listener;
  }

  /** From now on the cluster counts as not whole, whatever it looks like. */
  disturb(): void {
    this.disturbed = true;
  }

  /** Resolves once the broker serves clients, producer ids included. */
  async start(id: number, link: Brokers = this.link): Promise<void> {
    const { node } = this.broker(id);
    await node.start();
    await link.until(`broker ${id} to start`, START_LIMIT_MS, async () => {
      const dead = [this.nodes.controller, node].find(({ running }) => !running);
      if (dead) throw dead.failure();
      const { brokers } = await link.metadata([]);
      return brokers.some(({ nodeId }) => nodeId === id) && handsOutProducerIds(link, id);
    });
  }

  restore(): Promise<void> {
    const whole = !this.disturbed && this.nodes.controller.running && this.running.length === BROKERS.length;
    if (whole) return Promise.resolve();
    this.disturbed = true;
    this.restoring ??= this.makeWhole().finally(() => {
      this.restoring = undefined;
    });
    return this.restoring;
  }

  close(): void {
    this.link.close();
  }

  private get allNodes(): KafkaNode[] {
    return [this.nodes.controller, ...BROKERS.map((id) => this.broker(id).node)];
  }

  private async makeWhole(): Promise<void> {
    const { link } = this;
    await this.nodes.controller.start();
    await Promise.all(BROKERS.map((id) => this.start(id)));
    await link.until("Kafka's internal topics", START_LIMIT_MS, () => this.createInternalTopics());
    await link.until('the coordinators to return to their brokers', START_LIMIT_MS, async () => {
      const partitions = (await agreedPartitions(link, BROKERS, INTERNAL_TOPIC_NAMES))?.partitions;
      if (!partitions?.every(isWhole)) return false;
      const moved = partitions.filter(({ leader, replicas }) => leader !== replicas[0]);
      if (moved.length === 0) return true;
      await link.call('any', ElectLeaders, 1, {
        topics: byTopic(moved, ({ partition }) => partition),
        timeoutMs: 5000,
      });
      return false;
    });
    await warmUp(link, `acklab-${randomBytes(6).toString('hex')}-warm-up`);
    this.disturbed = false;
  }

  private async createInternalTopics(): Promise<boolean> {
    const { settings } = this.broker(1).node;
    const { topics } = await this.link.call('any', CreateTopics, 4, {
      timeoutMs: 10_000,
      topics: INTERNAL_TOPICS.map(({ name, replicas, minIsrSetting }) => ({
        name,
        assignments: [{ partition: 0, replicas }],
        configs: [
          { name: 'cleanup.policy', value: 'compact' },
          { name: 'min.insync.replicas', value: settings[minIsrSetting] ?? '1' },
        ],
      })),
    });
    const codes = topics.map(({ errorCode }) => errorCode);
    const [problem] = codes.filter((code) => code !== 0 && code !== ERROR_CODES.TOPIC_ALREADY_EXISTS);
    if (problem === undefined) return true;
    if (problem === ERROR_CODES.REQUEST_TIMED_OUT) return false;
    throw new ClusterError(`The local cluster did not create its internal topics: ${errorName(problem)}.`);
  }
}
