import type { RequestOf } from '@/server/wire/api';
import { ConsumerGroupHeartbeat } from '@/server/wire/generated/consumer-group-heartbeat';
import { DescribeConfigs } from '@/server/wire/generated/describe-configs';
import { IncrementalAlterConfigs } from '@/server/wire/generated/incremental-alter-configs';
import { instanceOf } from './classic-members';
import type { ConsumerName, ConsumerStep } from './group-steps';
import type { Claim, GroupView } from './group-view';
import { GROUP_COORDINATOR, TIMEOUT_MS, told, until } from './line';

const GROUP_RESOURCE = 32;
const PACES = {
  usual: { 'consumer.session.timeout.ms': 60_000, 'consumer.heartbeat.interval.ms': 5000 },
  brief: { 'consumer.session.timeout.ms': 1000, 'consumer.heartbeat.interval.ms': 500 },
};

type Fields = Partial<RequestOf<typeof ConsumerGroupHeartbeat>>;

/** Members of the `consumer` protocol. They ask for `range`, since Kafka's `uniform` goes by the order of a hash table. */
export class ConsumerMembers {
  /** What each was given last, and before that. */
  private readonly given = new Map<ConsumerName, [latest: number[], previous: number[]]>();
  private starts = 0;
  private paces = 0;

  constructor(private readonly view: GroupView) {}

  async perform(step: ConsumerStep): Promise<string> {
    const { who } = step;
    const claim = this.view.claimOf(who, 'stale' in step && step.stale);
    if (!claim || step.op === 'enter' || step.op === 'successor')
      return this.enter(who, step.op === 'successor' ? undefined : claim);
    switch (step.op) {
      case 'beat': {
        const partitions = this.given.get(who)?.[step.owns === 'given' ? 0 : 1] ?? [];
        return this.beat(
          who,
          claim,
          step.owns === 'unsaid' ? {} : { topicPartitions: [{ ...this.view.topic, partitions }] },
        );
      }
      case 'unsubscribe':
        return this.beat(who, claim, { subscribedTopicNames: [] });
      case 'fall-silent':
        return this.fallSilent(who, claim);
      default:
        return this.beat(who, claim, { memberEpoch: step.op === 'quit' ? -1 : -2 });
    }
  }

  private async enter(who: ConsumerName, known: Claim | undefined): Promise<string> {
    const { view } = this;
    if (this.paces === 0) await this.pace('usual');
    // `range` sorts by member id, and these come after any that a broker makes.
    const claim = {
      memberId: known?.memberId ?? `~${who}-${++this.starts}`,
      groupInstanceId: instanceOf(who),
      generationId: 0,
    };
    const subscription =
      who === 'consumer-pattern'
        ? { subscribedTopicRegex: `(?i)${view.topic.name.toUpperCase()}|none` }
        : { subscribedTopicNames: [view.topic.name] };
    const { consumer } = await view.describe();
    const isPatternNew =
      who === 'consumer-pattern' && !consumer?.members.some((member) => member.subscribedTopicRegex);
    // Kafka would assign before it has looked the pattern up, as if all had the topics of the first in a hash table.
    if (isPatternNew && consumer?.state === 'Assigning') return 'left out';
    const answer = await this.beat(who, claim, {
      ...subscription,
      rebalanceTimeoutMs: 5 * TIMEOUT_MS,
      serverAssignor: 'range',
      topicPartitions: [],
    });
    if (isPatternNew && answer.startsWith('NONE'))
      await until("a pattern's topics", async () => (await view.look()).state === 'Assigning');
    return answer;
  }

  private async beat(who: ConsumerName, claim: Claim, fields: Fields): Promise<string> {
    const { line, groupId } = this.view;
    const { memberId, groupInstanceId: instanceId, generationId: memberEpoch } = claim;
    const answer = await line.call(GROUP_COORDINATOR, ConsumerGroupHeartbeat, {
      groupId,
      memberId,
      instanceId,
      memberEpoch,
      ...fields,
    });
    const partitions = answer.assignment?.topicPartitions.flatMap((topic) => topic.partitions).sort();
    if (answer.errorCode === 0 && answer.memberEpoch > 0)
      this.view.adopt(who, { ...claim, generationId: answer.memberEpoch });
    if (partitions) this.given.set(who, [partitions, this.given.get(who)?.[0] ?? []]);
    return told(answer, { assignment: partitions });
  }

  /** A session is as long as the group's setting was at the member's last heartbeat, so only this one's is cut short. */
  private async fallSilent(who: ConsumerName, claim: Claim): Promise<string> {
    const { view } = this;
    const first = await this.beat(who, claim, {});
    if (!first.startsWith('NONE')) return first;
    await this.pace('brief');
    await this.beat(who, view.claimOf(who) ?? claim, {});
    await this.pace('usual');
    await until('a session to end', async () => !(await view.look()).memberIds.includes(claim.memberId));
    return `${first}, EXPIRED`;
  }

  /** A broker shows a setting before it applies it, but has done both once it shows a later change. */
  private async pace(pace: keyof typeof PACES): Promise<void> {
    const { groupId } = this.view;
    await this.configure(groupId, { ...PACES[pace], 'consumer.assignment.interval.ms': 0 });
    await this.configure(`${groupId}-later`, { 'consumer.assignment.interval.ms': ++this.paces });
  }

  private async configure(name: string, wanted: Record<string, number>): Promise<void> {
    const { line } = this.view;
    const resource = { type: GROUP_RESOURCE, name };
    const configs = Object.entries(wanted).map(([key, value]) => ({ name: key, value: String(value) }));
    const [answer] = (await line.call(1, IncrementalAlterConfigs, { resources: [{ ...resource, configs }] }))
      .resources;
    if (answer?.errorCode) throw new Error(`The group's settings were refused: ${answer.errorMessage}`);
    await until("a group's settings", async () => {
      const found = (await line.call(GROUP_COORDINATOR, DescribeConfigs, { resources: [resource] }))
        .resources[0]?.configs;
      return configs.every((config) =>
        found?.some((one) => one.name === config.name && one.value === config.value),
      );
    });
  }
}
