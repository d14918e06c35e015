import { isDeepStrictEqual } from 'node:util';
import type { Cancel } from '@/server/runtime/clock';
import type { GroupHost } from './group';
import { downgraded } from './migration';
import { reconcile } from './reconciliation';
import type { ConsumerMember, PartitionKey, StoredConsumerGroup } from './stored';
import { NEWCOMER, subscribedTopics, withEpochRaised, withNewTargets, withPatternsResolved } from './targets';

/** A member is removed if it misses one: to be heard, to give up partitions, and in the classic protocol to join or sync. */
const DEADLINES = ['session', 'revocation', 'join', 'sync'] as const;
type Deadline = (typeof DEADLINES)[number];

/** The members of a `consumer` group, whichever protocol each speaks, and their deadlines. It stores every change. */
export class Roster {
  private readonly deadlines = new Map<string, Cancel>();
  private stored: StoredConsumerGroup;

  constructor(
    private readonly host: GroupHost,
    public group: StoredConsumerGroup,
  ) {
    this.stored = group;
    for (const member of group.members.values()) {
      this.keepAlive(member);
      this.watchRevocation(member);
    }
  }

  /** The member of this id, which `update` then takes in. A static one inherits all that its predecessor had. */
  admit(memberId: string, predecessor: ConsumerMember | undefined): ConsumerMember {
    if (!predecessor) return this.group.members.get(memberId) ?? { ...NEWCOMER, memberId };
    this.forget(predecessor);
    return { ...predecessor, memberId, epoch: 0, previousEpoch: 0 };
  }

  /** Takes what a member now says of itself, makes new targets if that is due, and moves the member towards its own. */
  update(
    before: ConsumerMember,
    owned: PartitionKey[] | null,
    changes: Partial<ConsumerMember>,
  ): ConsumerMember {
    const { controller, clock } = this.host;
    const changed = { ...before, ...changes };
    const hasNewNames = !isDeepStrictEqual(changed.topicNames, before.topicNames);
    const hasNewPattern = changed.pattern !== before.pattern;
    const isPatternKnown = changed.pattern === '' || this.group.patterns.topics.has(changed.pattern);
    this.set(changed);
    this.group = withEpochRaised(this.group, hasNewNames || (hasNewPattern && isPatternKnown), controller);
    const { groupEpoch, assignmentEpoch, assignedAt } = this.group;
    const mayAssign = clock.now() >= assignedAt + this.host.pace().assignmentIntervalMs && !this.isAllClassic;
    if (groupEpoch > assignmentEpoch && mayAssign)
      this.group = withNewTargets(this.group, controller, clock.now());

    const targeted = this.group.members.get(changed.memberId) ?? changed;
    const member = reconcile(targeted, {
      assignmentEpoch: this.group.assignmentEpoch,
      topicIds: new Set(subscribedTopics(this.group, [targeted], controller).map(({ id }) => id)),
      hasNewSubscription: hasNewNames || hasNewPattern,
      owned,
      isHeld: this.isHeld,
    });
    this.set(member);
    this.keepAlive(member);
    if (member !== targeted) this.watchRevocation(member);
    // Kafka does this in the background, so a new pattern's topics come with a later heartbeat.
    this.group = withPatternsResolved(this.group, controller, clock.now());
    this.store();
    return member;
  }

  put(member: ConsumerMember): void {
    this.set(member);
    this.clear('revocation', member);
    this.store();
  }

  remove(members: ConsumerMember[]): void {
    if (members.length === 0) return;
    for (const member of members) this.forget(member);
    if (!this.isAllClassic) this.group = withEpochRaised(this.group, true, this.host.controller);
    this.store(true);
  }

  readonly isHeld = (key: PartitionKey): boolean =>
    [...this.group.members.values()].some(({ assigned, revoking }) => assigned.has(key) || revoking.has(key));

  keepAlive(member: ConsumerMember): void {
    this.clear('session', member);
    this.expect('session', member, member.classic?.sessionTimeoutMs ?? this.host.pace().sessionTimeoutMs);
  }

  /** A deadline that is running already stays as it is. */
  expect(deadline: Deadline, { memberId }: ConsumerMember, withinMs: number): void {
    const key = `${deadline} ${memberId}`;
    const expire = (): void => this.remove([this.group.members.get(memberId) ?? []].flat());
    if (!this.deadlines.has(key)) this.deadlines.set(key, this.host.clock.after(withinMs, expire));
  }

  clear(deadline: Deadline, { memberId }: ConsumerMember): void {
    const key = `${deadline} ${memberId}`;
    this.deadlines.get(key)?.();
    this.deadlines.delete(key);
  }

  private get isAllClassic(): boolean {
    const members = [...this.group.members.values()];
    return members.length > 0 && members.every(({ classic }) => classic);
  }

  private watchRevocation(member: ConsumerMember): void {
    this.clear('revocation', member);
    if (member.state === 'unrevoked' && !member.classic)
      this.expect('revocation', member, member.rebalanceTimeoutMs);
  }

  private set(member: ConsumerMember): void {
    if (isDeepStrictEqual(member, this.group.members.get(member.memberId))) return;
    this.group = { ...this.group, members: new Map(this.group.members).set(member.memberId, member) };
  }

  private forget(member: ConsumerMember): void {
    for (const deadline of DEADLINES) this.clear(deadline, member);
    const members = new Map(this.group.members);
    members.delete(member.memberId);
    this.group = { ...this.group, members };
  }

  /** With its last member of the new protocol, the group turns into a classic one again. */
  private store(hasLostMembers = false): void {
    const { group, host } = this;
    if (this.isAllClassic)
      host.replace(
        downgraded(group, host.controller),
        hasLostMembers || group.groupEpoch > group.assignmentEpoch,
      );
    else if (group !== this.stored) host.store(group);
    this.stored = group;
  }
}
