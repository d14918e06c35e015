import { isRefusalByGroup } from '@/lib/core/kafka/errors';
import type { CommitFacts, CommitOutcome, FollowedCommit } from '@/server/proxy/commit';
import type {
  GroupObserver,
  MembershipFact,
  Origin,
  WireCommit,
  WireOffset,
} from '@/server/proxy/readers/reader';
import { Membership, type MembershipContext } from './membership';

type Api = CommitFacts['api'];

/** Follows one group on one topic through its members' traffic, and reports what that shows. */
export class GroupWatch implements GroupObserver {
  private readonly byClientId = new Map<string | null, Membership>();
  private readonly attempts: Record<Api, number[]> = {
    'offset-commit': [],
    'txn-offset-commit': [],
    'end-txn': [],
  };
  private commits = 0;

  constructor(private readonly context: MembershipContext) {}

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
    return membership && this.follow(membership, { api, generation, offsets });
  }

  endingTransaction({ clientId }: Origin, commits: boolean): FollowedCommit | undefined {
    const membership = this.byClientId.get(clientId);
    const offsets = commits && membership?.inTransaction;
    return offsets ? this.follow(membership, { api: 'end-txn', generation: -1, offsets }) : undefined;
  }

  private follow(
    membership: Membership,
    sent: Pick<CommitFacts, 'api' | 'generation' | 'offsets'>,
  ): FollowedCommit {
    const { emit } = this.context;
    const messages = membership.messagesBefore(sent.offsets);
    const facts = { consumer: membership.consumer, commit: ++this.commits, ...sent, messages };
    const counts = this.attempts[sent.api];
    for (const message of messages) counts[message] = (counts[message] ?? 0) + 1;
    emit({ type: 'commit-sent', ...facts });
    const ended = (outcome: CommitOutcome): void => {
      emit({ type: 'commit-ended', commit: facts.commit, ...outcome });
      membership.noteAnswer(outcome.answer);
      if (outcome.heard === null && sent.api !== 'txn-offset-commit') membership.committed(sent.offsets);
      if (isRefusalByGroup(outcome.heard) || isRefusalByGroup(outcome.answer)) membership.doubt();
    };
    const attempts = messages.map((message) => counts[message] ?? 1);
    return { facts, attempts, isOrphan: () => membership.isDead, ended };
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
