import { isDeepStrictEqual } from 'node:util';
import { ascending, getOrAdd } from '@/lib/collections';
import type { Emit } from '@/lib/core/events/types';
import type { CommitFacts } from '@/server/proxy/commit';
import type { MembershipFact, WirePartition } from '@/server/proxy/readers/reader';
import type { Clock } from '@/server/runtime/clock';

/** These say nothing about the member. It asks again, there or elsewhere. */
const PASSING_ERRORS = [
  'MEMBER_ID_REQUIRED',
  'NOT_COORDINATOR',
  'COORDINATOR_NOT_AVAILABLE',
  'COORDINATOR_LOAD_IN_PROGRESS',
];
const LONGEST_REASON = 200;

export interface MembershipContext {
  clock: Clock;
  emit: Emit;
  changed(): void;
  /** It has joined under a new member id. The group may still wait for the former one. */
  renamed(membership: Membership, formerId: string): void;
}

type Offsets = CommitFacts['offsets'];

const numbersOf = (partitions: WirePartition[]): number[] =>
  ascending(partitions.map(({ partition }) => partition));

/** Where one client stands in its group, as the wire shows it. */
export class Membership {
  memberId = '';
  /** `rejoining`: it has been told to join again, and has not yet. */
  state: 'outside' | 'joining' | 'assigned' | 'rejoining' = 'outside';
  protocol: 'classic' | 'consumer' = 'classic';
  generation = -1;
  /** Those that it believes it owns. */
  partitions: number[] = [];
  lastRefusal: string | undefined;
  isDead = false;
  /** How often it has joined again only because its coordinator had moved, as KafkaJS does. */
  failovers = 0;
  /** What it has made part of its open transaction. */
  inTransaction: Offsets | undefined;
  /** By partition: its latest Fetch. It has reached that offset once all before is handled. */
  private readonly asked = new Map<number, { offset: number; isReached: boolean }>();
  /** The message by partition and offset, until the client has heard that it is committed. */
  private readonly uncommitted = new Map<number, Map<number, number>>();
  private hasMetOldCoordinator = false;
  private confirmedAt = Number.NEGATIVE_INFINITY;

  constructor(
    readonly consumer: number,
    /** Resolves once the application has taken all that its client has fetched so far. */
    private readonly drained: () => Promise<void>,
    private readonly context: MembershipContext,
  ) {}

  /** Whether the coordinator has lately accepted it as a member. */
  wasConfirmedWithin(ms: number): boolean {
    return this.context.clock.elapsed() - this.confirmedAt < ms;
  }

  confirm(): void {
    this.confirmedAt = this.context.clock.elapsed();
    this.hasMetOldCoordinator = false;
    this.context.changed();
  }

  /** It may have been thrown out, or have gone back. Only what it does from now on counts. */
  doubt(): void {
    this.confirmedAt = Number.NEGATIVE_INFINITY;
    this.asked.clear();
  }

  /** Takes what a broker itself has answered, to a heartbeat or a commit. */
  noteAnswer(error: string | null | undefined): void {
    if (error !== undefined) this.hasMetOldCoordinator = error === 'NOT_COORDINATOR';
  }

  isFetching(partition: number): boolean {
    return this.asked.has(partition);
  }

  reached(partition: number): number | undefined {
    const asked = this.asked.get(partition);
    return asked?.isReached ? asked.offset : undefined;
  }

  async fetching(partition: number, offset: number): Promise<void> {
    if (this.isDead || this.asked.get(partition)?.offset === offset) return;
    const asked = { offset, isReached: false };
    this.asked.set(partition, asked);
    this.context.changed();
    await this.drained();
    if (this.isDead || this.asked.get(partition) !== asked) return;
    asked.isReached = true;
    this.context.emit({ type: 'consumer-position', consumer: this.consumer, partition, offset });
    this.context.changed();
  }

  took(partition: number, offset: number, message: number): void {
    getOrAdd(this.uncommitted, partition, () => new Map()).set(offset, message);
  }

  /** The messages that a commit of these offsets would be the first to go beyond. */
  messagesBefore(offsets: Offsets): number[] {
    return ascending(
      offsets.flatMap(({ partition, offset: next }) =>
        [...(this.uncommitted.get(partition) ?? [])].flatMap(([offset, message]) =>
          offset < next ? message : [],
        ),
      ),
    );
  }

  committed(offsets: Offsets): void {
    for (const { partition, offset: next } of offsets) {
      const taken = this.uncommitted.get(partition);
      for (const offset of taken?.keys() ?? []) if (offset < next) taken?.delete(offset);
    }
  }

  saw(fact: MembershipFact): void {
    if (fact.is === 'named') this.rename(fact.memberId);
    // A broker's answer can outlive its client.
    if (this.isDead) return;
    if (fact.is === 'joining') this.join(numbersOf(fact.keeps));
    else if (fact.is === 'assigned') this.assign(fact);
    else if (fact.is === 'confirmed') this.confirm();
    else if (fact.is === 'refused') this.refuse(fact.error);
    else if (fact.is === 'leaving') this.leave(fact.reason);
    this.context.changed();
  }

  private rename(memberId: string): void {
    const formerId = this.memberId;
    this.memberId = memberId;
    if (formerId && formerId !== memberId) this.context.renamed(this, formerId);
  }

  private join(keeps: number[]): void {
    if (this.state === 'joining' && isDeepStrictEqual(keeps, this.partitions)) return;
    if (this.state === 'assigned' && this.hasMetOldCoordinator) this.failovers++;
    this.state = 'joining';
    this.partitions = keeps;
    this.context.emit({ type: 'member-joining', consumer: this.consumer, keeps });
  }

  private assign({ protocol, generation, ...given }: MembershipFact & { is: 'assigned' }): void {
    const partitions = given.partitions ? numbersOf(given.partitions) : this.partitions;
    const isSame = generation === this.generation && isDeepStrictEqual(partitions, this.partitions);
    if (!isSame || this.state !== 'assigned') {
      Object.assign(this, { state: 'assigned', protocol, generation, partitions });
      this.asked.clear();
      this.context.emit({ type: 'member-assigned', consumer: this.consumer, generation, partitions });
    }
    this.confirm();
  }

  private refuse(error: string): void {
    this.noteAnswer(error);
    if (PASSING_ERRORS.includes(error)) return;
    const state = error === 'REBALANCE_IN_PROGRESS' ? 'rejoining' : 'outside';
    if (state === this.state && error === this.lastRefusal) return;
    this.state = state;
    this.lastRefusal = error;
    this.context.emit({ type: 'member-refused', consumer: this.consumer, error });
  }

  private leave(reason: string | null | undefined): void {
    if (this.state === 'outside') return;
    this.state = 'outside';
    this.partitions = [];
    const why = reason ? { reason: reason.slice(0, LONGEST_REASON) } : {};
    this.context.emit({ type: 'member-left', consumer: this.consumer, ...why });
  }
}
