import type { ClusterEventBody } from '@/lib/core/events/types';
import { type Topics, withNames } from '@/server/wire/topics';
import { Writer } from '@/server/wire/writer';
import type { Configs } from '../configs/definition';
import { SETTINGS } from '../settings';
import { Log } from '../storage/log';
import type { Hold } from './brokers';
import { Partition, type Surroundings } from './partition';
import { Topic } from './topic';
import type { TopicPartition } from './topic-partition';

type BrokerEvent = Extract<ClusterEventBody, { type: 'broker' | 'replication-held' }>;

/** Owns the topics, and tells every partition what happens to the brokers. It never fails itself. */
export class Controller {
  readonly topics = new Map<string, Topic>();
  readonly topicsById = new Map<string, Topic>();
  readonly groupConfigs = new Map<string, Configs>();
  topicsCreated = 0;
  readonly listeners: ((event: BrokerEvent) => void)[] = [];
  private readonly internal: Partition<unknown>[] = [];

  constructor(private readonly surroundings: Surroundings) {}

  get partitions(): Partition<unknown>[] {
    return [...this.topicPartitions, ...this.internal];
  }

  get topicPartitions(): TopicPartition[] {
    return [...this.topics.values()].flatMap(({ partitions }) => partitions);
  }

  find(topic: string, partition: number): TopicPartition | undefined {
    return this.topics.get(topic)?.partitions[partition];
  }

  /** Gives the topics that a request names by id their names. That of an unknown id stays empty. */
  named<Row>(topics: Topics<Row>): Topics<Row> {
    return withNames(topics, (id) => this.topicsById.get(id)?.name);
  }

  createTopic(name: string, assignments: number[][], configs: Configs): Topic {
    // With the time, no later cluster has this id; and unlike a random one, it repeats with the run.
    const id = new Writer()
      .bytes(Buffer.from('ackl'))
      .int64(this.surroundings.clock.now())
      .int32(++this.topicsCreated);
    const topic = new Topic(name, id.finish().toString('base64url'), configs, this.surroundings);
    topic.grow(assignments);
    this.topics.set(name, topic);
    this.topicsById.set(topic.id, topic);
    return topic;
  }

  deleteTopic(name: string): void {
    this.topicsById.delete(this.topics.get(name)?.id ?? '');
    this.topics.delete(name);
    this.surroundings.waits.changed();
  }

  createInternalPartition<Payload>(replicas: number[], minIsr: number): Partition<Payload> {
    const rules = { replicas, minIsr, uncleanElection: false };
    const partition = new Partition<Payload>(rules, () => new Log(), this.surroundings);
    this.internal.push(partition);
    return partition;
  }

  kill(broker: number): void {
    if (!this.takeDown(broker, 'killed')) return;
    this.replicate();
    this.surroundings.clock.after(SETTINGS.failoverMs, () => this.fence(broker));
  }

  stop(broker: number): void {
    if (this.takeDown(broker, 'stopped')) this.fence(broker);
  }

  /** As in Kafka, a killed broker cannot register again before it has been missed. */
  async start(broker: number): Promise<void> {
    const { brokers, waits } = this.surroundings;
    const mayRegister = (): boolean => brokers.isRunning(broker) || brokers.fenced.has(broker);
    do await waits.until(mayRegister);
    while (!mayRegister());
    if (brokers.isRunning(broker)) return;
    const wasKilled = brokers.down.get(broker) === 'killed';
    brokers.down.delete(broker);
    brokers.fenced.delete(broker);
    this.tell({ type: 'broker', broker, state: 'running' });
    for (const partition of this.partitions) partition.brokerReturned(broker, wasKilled);
  }

  hold(hold: Hold): void {
    // The followers' lag counts from this last fetch.
    this.replicate();
    this.surroundings.brokers.holds.add(hold);
    this.tellHeld(hold.leader);
  }

  release(hold: Hold): void {
    if (!this.surroundings.brokers.holds.delete(hold)) return;
    this.tellHeld(hold.leader);
    this.replicate();
  }

  private takeDown(broker: number, state: 'killed' | 'stopped'): boolean {
    const { brokers } = this.surroundings;
    if (!brokers.isRunning(broker)) return false;
    this.replicate();
    brokers.down.set(broker, state);
    this.tell({ type: 'broker', broker, state });
    return true;
  }

  private fence(broker: number): void {
    this.surroundings.brokers.fenced.add(broker);
    for (const partition of this.partitions) partition.removeFromIsr(broker);
  }

  private replicate(): void {
    for (const partition of this.partitions) partition.replicate();
  }

  private tellHeld(leader: number): void {
    this.tell({ type: 'replication-held', leader, followers: this.surroundings.brokers.heldFrom(leader) });
  }

  private tell(event: BrokerEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
