import type { Socket } from 'node:net';
import type { AdoptedRole } from '@/lib/core/events/types';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { LIMITS } from '@/lib/limits';
import {
  type AdoptedLog,
  type AdoptedPartition,
  ClusterError,
  type ClusterSession,
  type Identify,
  type Report,
  type RunNames,
  runNames,
  type SessionRequest,
} from '../cluster';
import { ignoreUnreachable } from './address';
import { Belongings } from './belongings';
import { Brokers } from './brokers';
import { describeTransaction, handsOutProducerIds, takeOver } from './coordinators';
import {
  agreedPartitions,
  isWhole,
  leadersServe,
  logEnds,
  partitionsIn,
  type TopicPartition,
} from './log-ends';
import { checkGroup, checkTopicPermissions, checkTransactions } from './permissions';
import { RunConnections } from './run-connections';
import type { FaultControl, FaultScope, SessionHost } from './session-host';
import { Watcher } from './watcher';

const READY_LIMIT_MS = 30_000;
/** A log with an open transaction, or one that is still being written, never comes to rest. */
const CATCH_UP_MS = 1000;

/** One run on Apache Kafka. */
export class RemoteSession implements ClusterSession {
  readonly names: RunNames;
  readonly control: FaultControl | null;
  brokers: number[] = [];
  lose: (reason: ClusterError) => void = () => undefined;
  readonly lost = new Promise<ClusterError>((resolve) => {
    this.lose = resolve;
  });
  private readonly link: Brokers;
  private readonly belongings: Belongings;
  private readonly topics: string[];
  private readonly input: TopicPartition[] = [];
  private readonly connections: RunConnections;
  private partitions: TopicPartition[] = [];
  private watcher: Watcher | undefined;
  private report: Report | undefined;
  private preparing: Promise<void> | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly host: SessionHost,
    private readonly request: SessionRequest,
    private readonly onClosed: () => void,
  ) {
    this.names = runNames(request.runId);
    this.topics = [
      ...(request.adoptsTopics ? [] : [this.names.input]),
      ...(request.output ? [this.names.output] : []),
      ...(request.deadLetter ? [this.names.deadLetter] : []),
    ];
    this.link = new Brokers(host.route);
    this.connections = new RunConnections(this.link);
    this.belongings = new Belongings(host.route);
    const run: FaultScope = {
      link: this.link,
      names: this.names,
      topics: this.topics,
      input: this.input,
      report: (event) => this.report?.(event),
      look: async () => this.watcher?.look(),
    };
    this.control = (request.brokerFaults && host.controlFor?.(run)) || null;
  }

  /** Resolves once the run can begin without spending a retry on the cluster's own start-up. */
  prepare(): Promise<void> {
    this.preparing ??= this.checkAndCreate();
    return this.preparing;
  }

  connect(broker: number): Promise<Socket> {
    return this.connections.take(broker);
  }

  watch(identify: Identify, report: Report): void {
    this.report = report;
    const watched = { names: this.names, partitions: this.partitions, consumer: this.request.consumer };
    this.watcher = new Watcher(this.link, watched, identify, report);
  }

  async adopt(
    topic: string,
    log: AdoptedLog,
    create: boolean,
    role: AdoptedRole = 'input',
  ): Promise<AdoptedPartition[]> {
    const { link, host } = this;
    const errorCode = (await link.metadata([topic])).topics[0]?.errorCode;
    const mayCreate = create && host.placement !== undefined;
    if (errorCode && !(mayCreate && errorCode === ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION)) return [];
    const found = await link.until(`the leaders of ${topic}`, READY_LIMIT_MS, async () => {
      // A broker may still list a topic that was just deleted, or lack a new one, so the controller is asked anyway.
      if (mayCreate) await this.belongings.ensureTopic(topic, this.request.topic, host.placement);
      const states = (await agreedPartitions(link, await this.runningBrokers(), [topic]))?.partitions ?? [];
      const ends = await Promise.all(states.map((state) => logEnds(link, state.leader, [state])));
      const all = states.map((state, at) => ({ state, from: ends[at]?.[0] ?? -1 }));
      return (
        all.length > 0 && all.every(({ from }) => from >= 0) && (await leadersServe(link, states)) && all
      );
    });
    const known = this.partitions.filter((state) => state.topic === topic).length;
    const added = found.slice(known).map((one, at) => ({ ...one, number: this.input.length + at }));
    if (known === 0) this.topics.push(topic);
    for (const list of [this.input, this.partitions]) list.push(...added.map(({ state }) => state));
    if (role !== 'other') await this.watcher?.adopt(added, log, role);
    return added.map(({ state, number, from }) => ({
      partition: state.partition,
      number,
      firstOffset: from,
    }));
  }

  async provide(topic: string): Promise<void> {
    const { link, belongings } = this;
    await belongings.ensureTopic(topic, this.request.topic, this.host.placement);
    if (!belongings.hasTopic(topic)) return;
    await link.until(`the topic ${topic}`, READY_LIMIT_MS, async () => {
      const partitions = (await agreedPartitions(link, await this.runningBrokers(), [topic]))?.partitions;
      return partitions !== undefined && partitions.length > 0;
    });
  }

  claim(kind: 'topic' | 'group', name: string): void {
    if (this.host.placement) this.belongings.claim(kind, name);
  }

  async catchUp(): Promise<void> {
    const deadline = performance.now() + CATCH_UP_MS;
    const isRead = async (): Promise<boolean> => (await this.watcher?.look()) || performance.now() > deadline;
    await this.link.until('the logs to be read', LIMITS.healingMs, isRead);
  }

  async release(topic: string, remove: boolean): Promise<void> {
    const { topics } = this;
    await this.watcher?.release(topic);
    topics.splice(0, topics.length, ...topics.filter((name) => name !== topic));
    this.partitions = this.partitions.filter((state) => state.topic !== topic);
    if (remove) await this.belongings.giveUp(topic);
  }

  async awaitMarkers(transactionalId: string): Promise<void> {
    await this.link.until("a transaction's markers", LIMITS.healingMs, async () => {
      const transaction = await describeTransaction(this.link, transactionalId).catch(ignoreUnreachable);
      return (transaction && !transaction.state.startsWith('Prepare')) || this.markersAreStuck();
    });
  }

  async abortAbandoned(transactionalId: string): Promise<void> {
    await this.link.until('the end of an abandoned transaction', LIMITS.healingMs, async () => {
      const transaction = await describeTransaction(this.link, transactionalId);
      if (transaction?.state === 'Ongoing') return takeOver(this.link, transaction);
      return !transaction?.state.startsWith('Prepare');
    });
  }

  async heal(): Promise<void> {
    await this.control?.lift();
    await this.link.until('every replica to be in sync', LIMITS.healingMs, async () => {
      const partitions = partitionsIn(await this.link.metadata(this.topics));
      return partitions.length === this.partitions.length && partitions.every(isWhole);
    });
  }

  async settle(): Promise<void> {
    const { watcher } = this;
    if (!watcher) throw new Error('Only a session that is being watched can settle.');
    await watcher.endWrites();
    await this.link.until('the logs to settle', LIMITS.healingMs, () => watcher.look());
  }

  close(): Promise<void> {
    this.closing ??= this.cleanUp().finally(this.onClosed);
    return this.host.cleansInBackground ? Promise.resolve() : this.closing;
  }

  /** Closes without deleting, for a cluster that is about to vanish. */
  abandon(): void {
    this.closing ??= Promise.resolve().then(this.onClosed);
    this.disconnect();
    this.belongings.close();
  }

  private async runningBrokers(): Promise<number[]> {
    return (await this.link.metadata([])).brokers.map(({ nodeId }) => nodeId).sort((a, b) => a - b);
  }

  private async checkAndCreate(): Promise<void> {
    const { link, request, names } = this;
    await this.host.restore?.();
    this.brokers = await this.runningBrokers();
    const factor = request.topic['replication.factor'];
    if (this.brokers.length < factor) {
      const count = `${this.brokers.length} ${this.brokers.length === 1 ? 'broker' : 'brokers'}`;
      throw new ClusterError(
        `The scenario's replication.factor is ${factor}, but the cluster has only ${count}. ` +
          'Lower replication.factor and min.insync.replicas under "topic", or add brokers.',
      );
    }
    if (this.topics.length > 0) await checkTopicPermissions(link, this.topics);
    if (request.transactions) {
      const unusedId = `acklab-${request.runId}-permission-check`;
      await link.until('the transaction coordinator', READY_LIMIT_MS, () =>
        checkTransactions(link, unusedId),
      );
    }
    if (request.consumer) {
      await link.until('the group coordinator', READY_LIMIT_MS, () => checkGroup(link, names.group));
      this.belongings.claim('group', names.group);
    }
    if (this.topics.length > 0)
      await this.belongings.createTopics(this.topics, request.topic, this.host.placement);
    this.partitions = await link.until("the leaders of the run's topics", READY_LIMIT_MS, async () => {
      const partitions = (await agreedPartitions(link, this.brokers, this.topics))?.partitions;
      return (
        partitions?.every(({ leader }) => leader >= 0) && (await leadersServe(link, partitions)) && partitions
      );
    });
    this.input.push(...this.partitions.filter(({ topic }) => topic === names.input));
    await this.warmUp();
    void this.host.awaitLoss?.(link, this.topics).then(this.lose);
  }

  private async warmUp(): Promise<void> {
    const { link, partitions } = this;
    const replicated = partitions.some(({ replicas }) => replicas.length > 1);
    await Promise.all([
      link.pause(replicated ? this.host.firstFetchMs : 0),
      this.connections.stock(this.brokers),
      ...this.brokers.map((broker) =>
        link.until('producer ids', READY_LIMIT_MS, () => handsOutProducerIds(link, broker)),
      ),
    ]);
  }

  /** Markers are written with acks=all, so they wait for as long as a partition lacks replicas. */
  private async markersAreStuck(): Promise<boolean> {
    if (this.control?.coordinatorsStuck) return true;
    const { topic } = this.request;
    const needed = Math.min(topic['min.insync.replicas'], topic['replication.factor']);
    const partitions = partitionsIn(await this.link.metadata(this.topics));
    return partitions.some(({ leader, isr }) => leader < 0 || isr.length < needed);
  }

  private disconnect(): void {
    this.report = undefined;
    this.link.close();
    this.control?.releaseHolds();
    this.connections.close();
  }

  private async cleanUp(): Promise<void> {
    this.disconnect();
    await this.preparing?.catch(() => undefined);
    // A failure to restore is not this run's: the next one tries again, and is told.
    await this.host.restore?.().catch(() => undefined);
    for (const line of await this.belongings.deleteAll(this.request.adoptsTopics === true))
      this.host.warn(line);
  }
}
