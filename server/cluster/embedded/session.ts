import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { ClusterEventBody } from '@/lib/events/types';
import { ERROR_CODES } from '@/lib/kafka/errors';
import type { RequestHeader } from '@/server/wire/messages';
import {
  type BrokerControl,
  ClusterError,
  type ClusterSession,
  type Identify,
  type RunNames,
  runNames,
  type SessionRequest,
} from '../cluster';
import { brokerControl } from './broker-control';
import { type Clock, systemClock, Timers } from './clock';
import { ClusterState } from './cluster-state';
import { dispatch } from './handlers/dispatch';
import { Listener } from './listener';
import { spreadReplicas } from './replication/controller';
import { lastStableOffset } from './replication/topic-partition';
import { BROKER_IDS, SETTINGS } from './settings';
import { watchCluster } from './watch';

const SUCCESSOR_TIMEOUT_MS = 60_000;

export interface EmbeddedOptions {
  clock?: Clock;
  /** Creates a topic when a client first asks for it: one partition, three replicas, min.insync.replicas 2. */
  autoCreateTopics?: boolean;
  /** Hears of each request that cost a client its connection, because its API or version is not served. */
  onUnserved?: (header: RequestHeader) => void;
}

/** One run's own cluster. */
export class EmbeddedSession implements ClusterSession {
  readonly names: RunNames;
  readonly brokers = [...BROKER_IDS];
  readonly control: BrokerControl | null;
  private readonly timers: Timers;
  private readonly cluster: ClusterState;
  private readonly listeners = new Map<number, Listener>();
  private closing: Promise<unknown> | null = null;

  constructor(
    request: SessionRequest,
    { clock = systemClock, autoCreateTopics = false, onUnserved }: EmbeddedOptions,
    private readonly onClosed: () => void,
  ) {
    this.names = runNames(request.runId);
    this.timers = new Timers(clock);
    const cluster = new ClusterState(this.timers);
    this.cluster = cluster;
    this.control = request.brokerFaults ? brokerControl(cluster, this.names.input) : null;
    this.createTopics(request);

    const addressOf = (id: number): Listener['address'] => this.listenerOf(id).address;
    for (const id of BROKER_IDS) {
      const broker = { id, cluster, addressOf, autoCreateTopics };
      const requests = {
        serve: (frame: Buffer) => dispatch(frame, broker, onUnserved),
        fail: cluster.waits.fail,
      };
      this.listeners.set(id, new Listener(requests, () => cluster.brokers.isRunning(id)));
    }
    cluster.controller.listeners.push((event) => {
      if (event.type === 'broker' && event.state !== 'running') this.listenerOf(event.broker).hangUpAll();
    });
  }

  async listen(): Promise<void> {
    for (const listener of this.listeners.values()) await listener.listen();
  }

  async connect(broker: number): Promise<Socket> {
    if (this.closing || !this.cluster.brokers.isRunning(broker))
      throw new ClusterError(`Broker ${broker} is down.`);
    const socket = connect({ ...this.listenerOf(broker).address, noDelay: true });
    await once(socket, 'connect');
    return socket;
  }

  watch(identify: Identify, report: (event: ClusterEventBody) => void): void {
    watchCluster(this.cluster, this.names, identify, report);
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
        [...controller.topics.values()]
          .flat()
          .every(({ serving }) => serving && lastStableOffset(serving) === serving.log.end),
    );
  }

  async close(): Promise<void> {
    this.timers.stop();
    this.cluster.waits.fail(new ClusterError('The cluster was closed.'));
    this.closing ??= Promise.all([...this.listeners.values()].map((listener) => listener.close()));
    await this.closing;
    this.onClosed();
  }

  private createTopics({ topic, output }: SessionRequest): void {
    const shape = {
      assignments: spreadReplicas(topic.partitions, topic['replication.factor']),
      minIsr: topic['min.insync.replicas'],
      uncleanElection: topic['unclean.leader.election.enable'],
      maxBatchBytes: SETTINGS.maxBatchBytes,
    };
    this.cluster.controller.createTopic(this.names.input, shape);
    if (output) this.cluster.controller.createTopic(this.names.output, shape);
  }

  private listenerOf(broker: number): Listener {
    const listener = this.listeners.get(broker);
    if (!listener) throw new ClusterError(`There is no broker ${broker}.`);
    return listener;
  }
}
