import type { FollowedCommit } from '@/server/proxy/commit';
import type {
  GroupObserver,
  MembershipFact,
  Origin,
  WireCommit,
  WireOffset,
} from '@/server/proxy/readers/reader';
import { Commits } from './commits';
import { Membership, type MembershipContext } from './membership';

/** Follows one group on one topic through its members' traffic, and reports what that shows. */
export class GroupWatch implements GroupObserver {
  private readonly byClientId = new Map<string | null, Membership>();
  private readonly commits: Commits;

  constructor(private readonly context: MembershipContext) {
    this.commits = new Commits(context.emit);
  }

  /** `consumer` is the number of the process that this client serves. */
  expect(clientId: string, consumer: number, drained: () => Promise<void>): Membership {
    const membership = new Membership(consumer, drained, this.context);
    this.byClientId.set(clientId, membership);
    return membership;
  }

  saw({ clientId }: Origin, fact: MembershipFact): void {
    this.byClientId.get(clientId)?.saw(fact);
  }

  fetching({ clientId }: Origin, offsets: WireOffset[]): void {
    for (const { partition, offset } of offsets)
      void this.byClientId.get(clientId)?.fetching(partition, offset);
  }

  committing({ clientId }: Origin, { api, generation, ...wire }: WireCommit): FollowedCommit | undefined {
    const membership = this.byClientId.get(clientId);
    const offsets = wire.offsets.map(({ partition, offset }) => ({ partition, offset }));
    if (membership && api === 'txn-offset-commit') membership.inTransaction = offsets;
    return membership && this.commits.follow(membership, { api, generation, offsets });
  }

  endingTransaction({ clientId }: Origin, commits: boolean): FollowedCommit | undefined {
    const membership = this.byClientId.get(clientId);
    const offsets = commits && membership?.inTransaction;
    return offsets ? this.commits.follow(membership, { api: 'end-txn', generation: -1, offsets }) : undefined;
  }
}

/** Whether these members share out all partitions evenly, and no rebalance is left to come. */
export function isStable(members: Membership[], partitions: number): boolean {
  const owned = members.flatMap((member) => member.partitions);
  const shares = members.map((member) => member.partitions.length);
  const generations = new Set(
    members.flatMap(({ protocol, generation }) => (protocol === 'classic' ? generation : [])),
  );
  return (
    members.every(({ state }) => state === 'assigned') &&
    generations.size <= 1 &&
    owned.length === partitions &&
    new Set(owned).size === partitions &&
    Math.max(...shares) - Math.min(...shares) <= 1
  );
}
