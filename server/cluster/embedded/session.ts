import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { AdoptedRole } from '@/lib/core/events/types';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { REAL_RUNTIME, type Runtime } from '@/server/runtime/runtime';
import {
  type AdoptedLog,
  type AdoptedPartition,
  type BrokerControl,
  ClusterError,
  type ClusterSession,
  type Identify,
  type Report,
  type RunNames,
  runNames,
  type SessionRequest,
} from '../cluster';
import { spreadReplicas } from '../placement';
import { brokerControl } from './broker-control';
import { ClusterState } from './cluster-state';
import { dispatch } from './handlers/dispatch';
import { isValidTopicName } from './handlers/topics';
import { Listener } from './listener';
import { lastStableOffset, type TopicPartition } from './replication/topic-partition';
import { BROKER_IDS } from './settings';
import { Timers } from './timers';
import { PartitionWatcher, watchCluster } from './watch';

const SUCCESSOR_TIMEOUT_MS = 60_000;

export type EmbeddedOptions = Partial<Runtime>;

/** One run's own cluster. */
export class EmbeddedSession implements ClusterSession {
  readonly names: RunNames;
  readonly brokers = [...BROKER_IDS];
  readonly control: BrokerControl | null;
  readonly lost: Promise<Error>;
  private readonly timers: Timers;
  private readonly cluster: ClusterState;
  private readonly listeners = new Map<number, Listener>();
  private readonly input: TopicPartition[] = [];
  private report: Report = () => undefined;
  private closing: Promise<unknown> | null = null;

  constructor(
    private readonly request: SessionRequest,
    { clock = REAL_RUNTIME.clock, network = REAL_RUNTIME.network }: EmbeddedOptions,
    private readonly onClosed: () => void,
  ) {
    this.names = runNames(request.runId);
    this.timers = new Timers(clock);
    const cluster = new ClusterState(this.timers);
    this.cluster = cluster;
    this.lost = cluster.waits.failed;
    this.control = request.brokerFaults ? brokerControl(cluster, this.input) : null;
    if (!request.adoptsTopics) this.input.push(...this.createTopic(this.names.input));
    if (request.output) this.createTopic(this.names.output);
    if (request.deadLetter) this.createTopic(this.names.deadLetter);

    const addressOf = (id: number): Listener['address'] => this.listenerOf(id).address;
    for (const id of BROKER_IDS) {
      const broker = { id, cluster, addressOf };
      const requests = {
        serve: (frame: Buffer) => dispatch(frame, broker),
        fail: cluster.waits.fail,
      };
      this.listeners.set(id, new Listener(network, requests, () => cluster.brokers.isRunning(id)));
    }
    cluster.controller.listeners.push((event) => {
      if (event.type === 'broker' && event.state !== 'running') this.listenerOf(event.broker).hangUpAll();
    });
  }

  async listen(): Promise<void> {
    for (const listener of this.listeners.values()) await listener.listen();
  }

  async connect(broker: number, withinProcess = false): Promise<Socket> {
    if (this.closing || !this.cluster.brokers.isRunning(broker))
      throw new ClusterError(`Broker ${broker} is down.`);
    const socket = this.listenerOf(broker).connect(withinProcess);
    await once(socket, 'connect');
    return socket;
  }

  watch(identify: Identify, report: Report): void {
    this.report = report;
    watchCluster(this.cluster, this.names, identify, report);
  }

  async adopt(
    topic: string,
    log: AdoptedLog,
    create: boolean,
    role: AdoptedRole = 'input',
  ): Promise<AdoptedPartition[]> {
    if (create) await this.provide(topic);
    const partitions = this.cluster.controller.topics.get(topic)?.partitions ?? [];
    return partitions.flatMap((watched, partition) => {
      if (this.input.includes(watched)) return [];
      const number = this.input.push(watched) - 1;
      if (role !== 'other')
        new PartitionWatcher(watched, { topic: role, partition: number }, log.read, this.report).start();
      return { partition, number, firstOffset: 0 };
    });
  }

  async provide(topic: string): Promise<void> {
    if (!this.cluster.controller.topics.has(topic) && isValidTopicName(topic)) this.createTopic(topic);
  }

  claim(): void {
    // The whole cluster goes with the run.
  }

  /** Records are reported as they are appended, but markers follow the answer to their commit. */
  async catchUp(): Promise<void> {
    const { transactions, brokers, waits } = this.cluster;
    await waits.until(() => transactions.current?.isIdle !== false || !BROKER_IDS.every(brokers.isActive));
  }

  async release(topic: string, remove: boolean): Promise<void> {
    if (remove) this.cluster.controller.deleteTopic(topic);
  }

  async awaitMarkers(transactionalId: string): Promise<void> {
    const { transactions, brokers, waits } = this.cluster;
    await waits.until(() => {
      const coordinator = transactions.current;
      if (coordinator && !coordinator.isBusy(transactionalId)) return true;
      return !brokers.electionPending && (coordinator?.isBlocked(transactionalId) ?? true);
    });
  }

  async abortAbandoned(transactionalId: string): Promise<void> {
    const { transactions, waits } = this.cluster;
    for (let errorCode: number | undefined; errorCode !== ERROR_CODES.NONE; ) {
      await waits.until(
        () => transactions.partition.isWritable && !transactions.current?.isBusy(transactionalId),
      );
      errorCode = (await transactions.current?.initProducerId(transactionalId, SUCCESSOR_TIMEOUT_MS))
        ?.errorCode;
    }
  }

  async heal(): Promise<void> {
    const { controller, brokers, waits } = this.cluster;
    for (const hold of brokers.holds) controller.release(hold);
    await Promise.all(BROKER_IDS.map((broker) => controller.start(broker)));
    await waits.until(() =>
      controller.partitions.every(({ leadership, replicas }) => leadership.isr.length === replicas.length),
    );
  }

  async settle(): Promise<void> {
    const { controller, transactions, waits } = this.cluster;
    await waits.until(
      () =>
        transactions.current?.isIdle !== false &&
        controller.topicPartitions.every(
          ({ serving }) => serving && lastStableOffset(serving) === serving.log.end,
        ),
    );
  }

  async close(): Promise<void> {
    this.timers.stop();
    this.cluster.waits.fail(new ClusterError('The cluster was closed.'));
    this.closing ??= Promise.all([...this.listeners.values()].map((listener) => listener.close()));
    await this.closing;
    this.onClosed();
  }

  private createTopic(name: string): TopicPartition[] {
    const { topic } = this.request;
    const assignments = spreadReplicas(topic.partitions, topic['replication.factor'], BROKER_IDS);
    const keys = ['min.insync.replicas', 'unclean.leader.election.enable'] as const;
    const configs = new Map(keys.map((key) => [key, String(topic[key])]));
    return this.cluster.controller.createTopic(name, assignments, configs).partitions;
  }

  private listenerOf(broker: number): Listener {
    const listener = this.listeners.get(broker);
    if (!listener) throw new ClusterError(`There is no broker ${broker}.`);
    return listener;
  }
}
