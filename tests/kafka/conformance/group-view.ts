import { ConsumerGroupDescribe } from '@/server/wire/generated/consumer-group-describe';
import { DescribeGroups } from '@/server/wire/generated/describe-groups';
import { OffsetFetch } from '@/server/wire/generated/offset-fetch';
import { GROUP_COORDINATOR, type Line } from './line';

export interface Claim {
  memberId: string;
  groupInstanceId: string | null;
  generationId: number;
}

export interface Look {
  type: 'classic' | 'consumer' | 'none';
  state: string;
  memberIds: string[];
}

/** The group that a program plays with, and who its members have been. */
export class GroupView {
  readonly groupId: string;
  /** By name, the latest first. */
  private readonly claims = new Map<string, Claim[]>();
  /** Member ids differ from cluster to cluster, so a transcript names their owners. */
  private readonly aliases = new Map<string, string>();

  constructor(
    readonly line: Line,
    readonly topic: { name: string; topicId: string },
  ) {
    this.groupId = line.session.names.group;
  }

  claimOf(who: string, stale = false): Claim | undefined {
    const [latest, previous] = this.claims.get(who) ?? [];
    return (stale && previous) || latest;
  }

  adopt(who: string, claim: Claim): void {
    const latest = this.claimOf(who);
    this.name(claim.memberId, who);
    if (latest?.memberId === claim.memberId && latest.generationId === claim.generationId) return;
    this.claims.set(who, latest ? [claim, latest] : [claim]);
  }

  name(memberId: string, who: string): void {
    if (!this.aliases.has(memberId)) this.aliases.set(memberId, `${who}#${this.aliases.size}`);
  }

  aliasOf(memberId: string): string {
    return this.aliases.get(memberId) ?? (memberId && 'a stranger');
  }

  async describe(): Promise<{
    classic: (typeof DescribeGroups.response.fallback.groups)[number] | undefined;
    consumer: (typeof ConsumerGroupDescribe.response.fallback.groups)[number] | undefined;
  }> {
    const request = { groupIds: [this.groupId], includeAuthorizedOperations: true };
    const [classic] = (await this.line.call(GROUP_COORDINATOR, DescribeGroups, request)).groups;
    const [consumer] = (await this.line.call(GROUP_COORDINATOR, ConsumerGroupDescribe, request)).groups;
    return { classic, consumer };
  }

  /** Kafka may answer a first join before the new group is replicated, and describes only what is. */
  async replicated(): Promise<void> {
    const groups = [{ groupId: this.groupId, memberId: null, memberEpoch: -1, topics: [] }];
    await this.line.call(GROUP_COORDINATOR, OffsetFetch, { groups, requireStable: true });
  }

  async look(): Promise<Look> {
    const { classic, consumer } = await this.describe();
    const found = [classic, consumer].find((group) => group?.errorCode === 0);
    const type = found ? (found === classic ? 'classic' : 'consumer') : 'none';
    return {
      type,
      state: found?.state ?? '',
      memberIds: found?.members.map(({ memberId }) => memberId).sort() ?? [],
    };
  }
}
