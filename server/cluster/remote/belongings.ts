import { ERROR_CODES, errorName } from '@/lib/core/kafka/errors';
import type { TopicSettings } from '@/lib/core/scenario/types';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteGroups } from '@/server/wire/generated/delete-groups';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { DescribeGroups } from '@/server/wire/generated/describe-groups';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { ClusterError } from '../cluster';
import { spreadReplicas } from '../placement';
import type { Route } from './address';
import { Brokers } from './brokers';
import { checkCoordinator, findCoordinator, missingPermission } from './coordinators';
import { partitionsIn } from './log-ends';

/** Should acklab be killed, the records of the topics that it leaves still expire. */
const RETENTION_MS = 24 * 60 * 60 * 1000;
const CONTROLLER_LIMIT_MS = 10_000;
const CLEANING_LIMIT_MS = 5000;
const UNLISTING_LIMIT_MS = 30_000;

/**
 * What one run has created on a cluster, and so all that it may delete. It has connections of its own: a run
 * that is cancelled must still hear whether its topics were created.
 */
export class Belongings {
  private readonly brokers: Brokers;
  private readonly topics = new Set<string>();
  private readonly groups = new Set<string>();

  constructor(route: Route) {
    this.brokers = new Brokers(route);
  }

  /** With `placement`, its brokers lead the partitions in turn; without, the cluster places them. */
  async createTopics(names: string[], settings: TopicSettings, placement?: number[]): Promise<void> {
    const { partitions, 'replication.factor': factor } = settings;
    const configs = Object.entries({
      'min.insync.replicas': settings['min.insync.replicas'],
      'unclean.leader.election.enable': settings['unclean.leader.election.enable'],
      'retention.ms': RETENTION_MS,
      'cleanup.policy': 'delete',
    }).map(([name, value]) => ({ name, value: String(value) }));
    const shape = placement
      ? {
          assignments: spreadReplicas(partitions, factor, placement).map((replicas, partition) => ({
            partition,
            replicas,
          })),
        }
      : { partitionCount: partitions, replicationFactor: factor };

    // From here on they may exist, even if no answer comes.
    for (const name of names) this.topics.add(name);
    const { topics } = await this.brokers.call(await this.controller(), CreateTopics, 4, {
      topics: names.map((name) => ({ name, configs, ...shape })),
      timeoutMs: CONTROLLER_LIMIT_MS,
    });
    const refused = topics.filter(({ errorCode }) => errorCode !== 0);
    for (const { name, errorCode } of refused) {
      if (errorCode !== ERROR_CODES.REQUEST_TIMED_OUT) this.topics.delete(name);
    }
    const [first] = refused;
    if (!first) return;
    if (first.errorCode === ERROR_CODES.TOPIC_AUTHORIZATION_FAILED) {
      throw missingPermission('Create', 'topic', first.name);
    }
    const reason = `${errorName(first.errorCode)}. ${first.errorMessage ?? ''}`.trim();
    throw new ClusterError(`The cluster did not create the topic ${first.name}: ${reason}`);
  }

  /** Creates the topic unless it exists. It belongs to the run if any of these calls has created it. */
  async ensureTopic(name: string, settings: TopicSettings, placement?: number[]): Promise<void> {
    const owned = this.topics.has(name);
    await this.createTopics([name], settings, placement).catch(() => undefined);
    if (owned) this.topics.add(name);
  }

  hasTopic(name: string): boolean {
    return this.topics.has(name);
  }

  /** Deletes the topic now, if it is the run's. */
  async giveUp(name: string): Promise<void> {
    if (!this.topics.has(name)) return;
    await this.brokers.until(`the deletion of ${name}`, UNLISTING_LIMIT_MS, () => this.freeName(name));
  }

  /** For what a participant has created: a group by joining it, or a topic. */
  claim(kind: 'topic' | 'group', name: string): void {
    (kind === 'topic' ? this.topics : this.groups).add(name);
  }

  /** Gives one line for each thing that stays behind. `namesRecur`: the next run may have topics of the same names. */
  async deleteAll(namesRecur: boolean): Promise<string[]> {
    const attempts = new Map<string, () => Promise<boolean>>();
    for (const topic of this.topics)
      attempts.set(`the topic ${topic}`, () => (namesRecur ? this.freeName(topic) : this.deleteTopic(topic)));
    for (const group of this.groups) attempts.set(`the group ${group}`, () => this.deleteGroup(group));
    const failures = await Promise.all(
      [...attempts].map(([what, attempt]) =>
        this.brokers.until('its deletion', CLEANING_LIMIT_MS, attempt).then(
          () => [],
          (error: Error) => [`acklab could not delete ${what}. ${error.message}`],
        ),
      ),
    );
    this.close();
    return failures.flat();
  }

  close(): void {
    this.brokers.close();
  }

  /** Under KRaft any broker passes these requests on, but under ZooKeeper only one takes them. */
  private async controller(): Promise<number> {
    return (await this.brokers.metadata([])).controllerId;
  }

  /** True once no broker lists the topic any more. */
  private async freeName(name: string): Promise<boolean> {
    if (!(await this.deleteTopic(name))) return false;
    const { brokers } = await this.brokers.metadata([]);
    const views = await Promise.all(brokers.map(({ nodeId }) => this.brokers.metadata([name], nodeId)));
    return views.every((view) => partitionsIn(view).length === 0);
  }

  private async deleteTopic(name: string): Promise<boolean> {
    const request = { names: [name], timeoutMs: CONTROLLER_LIMIT_MS };
    const { topics } = await this.brokers.call(await this.controller(), DeleteTopics, 3, request);
    const errorCode = topics[0]?.errorCode ?? 0;
    if (errorCode === 0 || errorCode === ERROR_CODES.UNKNOWN_TOPIC_OR_PARTITION) return true;
    if (errorCode === ERROR_CODES.NOT_CONTROLLER || errorCode === ERROR_CODES.REQUEST_TIMED_OUT) return false;
    throw new ClusterError(`The cluster answers ${errorName(errorCode)}.`);
  }

  private async deleteGroup(groupId: string): Promise<boolean> {
    const { brokers } = this;
    await brokers.metadata([]);
    const coordinator = await findCoordinator(brokers, 'group', groupId);
    // A crashed consumer stays a member until its session ends, and a group with members cannot be deleted.
    const { groups } = await brokers.call(coordinator, DescribeGroups, 2, { groupIds: [groupId] });
    const members = groups.flatMap((group) => group.members.map(({ memberId }) => ({ memberId })));
    if (members.length > 0) await brokers.call(coordinator, LeaveGroup, 3, { groupId, members });
    const deleted = await brokers.call(coordinator, DeleteGroups, 1, { groupIds: [groupId] });
    const errorCode = deleted.groups[0]?.errorCode ?? 0;
    checkCoordinator(errorCode, 'Delete', 'group', groupId);
    return errorCode === 0 || errorCode === ERROR_CODES.GROUP_ID_NOT_FOUND;
  }
}
