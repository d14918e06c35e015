import type { Emit } from '@/lib/core/events/types';
import { isRefusalByGroup } from '@/lib/core/kafka/errors';
import type { CommitFacts, CommitOutcome, FollowedCommit } from '@/server/proxy/commit';
import type { Membership } from './membership';

/** Numbers the members' commits, counts their attempts for each message, and reports how each ends. */
export class Commits {
  private readonly attempts: Record<CommitFacts['api'], number[]> = {
    'offset-commit': [],
    'txn-offset-commit': [],
    'end-txn': [],
  };
  private count = 0;

  constructor(private readonly emit: Emit) {}

  follow(membership: Membership, sent: Pick<CommitFacts, 'api' | 'generation' | 'offsets'>): FollowedCommit {
    const { emit } = this;
    const messages = membership.messagesBefore(sent.offsets);
    const facts = { consumer: membership.consumer, commit: ++this.count, ...sent, messages };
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
