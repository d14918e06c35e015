import type { Emit } from '@/lib/core/events/types';
import { Commits } from '@/server/participants/group/commits';
import type { CommitFacts, CommitOutcome, FollowedCommit } from '@/server/proxy/commit';
import type { WireOffset, WirePartition } from '@/server/proxy/readers/reader';
import { partitionKey } from '@/server/wire/topics';
import type { Topics } from '../topics';
import type { Consumer } from './consumer';

export interface Offer extends Pick<CommitFacts, 'api' | 'generation'> {
  consumer: Consumer;
  offsets: WireOffset[];
}

export interface OffsetHooks {
  /** A group's offset has changed. */
  moved(): void;
  commitEnded(instance: number): void;
}

/** Follows the commits of a program's consumers, and knows each group's offsets as the brokers have confirmed them. */
export class Offsets {
  private readonly commits: Commits;
  private readonly stored = new Map<string, number>();
  /** By instance and transactional id: what has been made part of the open transaction. */
  private readonly open = new Map<string, Offer>();
  /** Events tell the offsets of one group. */
  private toldGroup: string | null | undefined;

  constructor(
    private readonly topics: Topics,
    private readonly emit: Emit,
    private readonly hooks: OffsetHooks,
  ) {
    this.commits = new Commits(emit);
  }

  of(group: string | null, partition: WirePartition): number | undefined {
    return this.stored.get(JSON.stringify([group, partitionKey(partition)]));
  }

  /** `transaction` tells it from the others, if the offsets only count once that commits. */
  committing(offer: Offer, transaction: string | undefined): FollowedCommit {
    for (const offset of offer.offsets) offer.consumer.reading(offset).offered = offset.offset;
    if (transaction !== undefined) {
      const all = [...(this.open.get(transaction)?.offsets ?? []), ...offer.offsets];
      const offsets = [...new Map(all.map((offset) => [partitionKey(offset), offset])).values()];
      this.open.set(transaction, { ...offer, api: 'end-txn', generation: -1, offsets });
    }
    return this.follow(offer);
  }

  ending(transaction: string, commits: boolean): FollowedCommit | undefined {
    const offer = this.open.get(transaction);
    if (!commits) this.open.delete(transaction);
    return commits && offer ? this.follow(offer, transaction) : undefined;
  }

  private follow(offer: Offer, transaction?: string): FollowedCommit {
    const { consumer, api, generation } = offer;
    const { membership } = consumer;
    const inInput = (offsets: WireOffset[]): CommitFacts['offsets'] =>
      offsets.flatMap((offset) => this.topics.inInput(offset) ?? []);
    const sent = { api, generation, offsets: inInput(offer.offsets) };
    const told =
      consumer.place && sent.offsets.length > 0 ? this.commits.follow(membership, sent) : undefined;
    return {
      facts: { consumer: consumer.number, commit: 0, ...sent, messages: [] },
      attempts: [],
      isOrphan: () => membership.isDead,
      ...told,
      messagesOn: (topic) =>
        membership.messagesBefore(inInput(offer.offsets.filter((one) => one.topic === topic))),
      ended: (outcome: CommitOutcome): void => {
        told?.ended(outcome);
        if (outcome.answer === null && api !== 'txn-offset-commit') this.store(offer);
        if (outcome.heard === null && transaction) this.open.delete(transaction);
        this.hooks.commitEnded(consumer.instance);
      },
    };
  }

  private store({ consumer: { group }, offsets }: Offer): void {
    for (const offset of offsets) {
      if (this.of(group, offset) === offset.offset) continue;
      this.stored.set(JSON.stringify([group, partitionKey(offset)]), offset.offset);
      this.hooks.moved();
      const inInput = this.topics.inInput(offset);
      if (inInput) this.toldGroup ??= group;
      if (inInput && group === this.toldGroup) this.emit({ type: 'group-offset', ...inInput });
    }
  }
}
