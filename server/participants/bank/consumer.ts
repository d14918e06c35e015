import { groupTimesOf } from '@/lib/core/clients/group';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { isAboutGroup } from '@/lib/core/scenario/consumer-rules';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { endSession } from '@/server/participants/group/end-session';
import { GroupWatch, isStable } from '@/server/participants/group/group-watch';
import type { Membership } from '@/server/participants/group/membership';
import { openProxy, type Participant, type RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import { Changes } from '@/server/runtime/changes';
import { sleep } from '@/server/runtime/clock';
import { type Delivered, Ledger } from './ledger';
import { Member, type MemberContext } from './member';
import { memberNameOf } from './member-clients';

/** How long the successor of a lone KafkaJS consumer waits, where the scenario asks nothing about the group. */
const LONE_TAKEOVER_MS = 500;

/** The bank's receiving side: the members of one group, and the ledger that they share. */
export class BankConsumer implements Participant {
  readonly transactionalIds = new Set<string>();
  private readonly context: MemberContext;
  private readonly members = new Set<Member>();
  /** The places of members that have shut down, and whose successors are about to start. */
  private readonly reserved = new Set<number>();
  private readonly partitions: number[];
  private instances = 0;
  private isHeld = false;
  private isClosing = false;

  private constructor(
    private readonly run: RunContext,
    private readonly settings: ConsumerSettings,
    readonly proxy: KafkaProxy,
    watch: GroupWatch,
    private readonly changes: Changes,
  ) {
    this.partitions = range(0, run.scenario.topic.partitions - 1);
    this.context = {
      run,
      settings,
      watch,
      changes,
      times: groupTimesOf(run.scenario.client, settings),
      ledger: new Ledger(run, settings),
      ports: proxy.ports,
      isHeld: () => this.isHeld,
      addMember: () => this.addMember(),
      takenOver: (frozen, record) => this.takenOver(frozen, record),
      lost: (membership) => this.dismiss(membership),
    };
  }

  static async join(run: RunContext, settings: ConsumerSettings): Promise<BankConsumer> {
    const changes = new Changes(run.signal);
    const watch = new GroupWatch({
      clock: run.runtime.clock,
      emit: run.emit,
      changed: changes.notify,
      renamed: (membership, formerId) => joined.dismiss(membership, formerId),
    });
    const proxy = await openProxy(run, {
      participant: 'consumer',
      group: watch,
      onCommit: run.faults.onCommit,
    });
    const joined: BankConsumer = new BankConsumer(run, settings, proxy, watch, changes);
    return joined;
  }

  /** Who owns what, and where `latest` is, must not depend on a race with the first message. */
  async prepare(): Promise<void> {
    if (this.settings.start !== 'live') return;
    if (!isAboutGroup(this.run.scenario)) return void this.startMember();
    await this.form(() =>
      this.partitions.every((partition) => this.ownerOf(partition)?.isFetching(partition)),
    );
  }

  kill(instance: number, message: number): void {
    [...this.members].find((member) => member.instance === instance)?.crash(message);
  }

  async settle(progressed: () => void): Promise<void> {
    const { changes, members } = this;
    this.context.ledger.onProgress = progressed;
    if (this.settings.start !== 'live') {
      // Else the first to join would have booked everything before the second is in.
      this.isHeld = this.settings.members > 1;
      await this.form(() => true);
      if (this.isHeld) for (const member of members) member.resume();
      this.isHeld = false;
    }
    // A client may commit only as it closes, and a fault may kill it there.
    do {
      await changes.until(() => this.hasCaughtUp());
      const last = [...members];
      this.isClosing = true;
      for (const member of last) member.shutDown();
      await changes.until(() => last.every((member) => !members.has(member)));
      this.isClosing = false;
    } while (members.size > 0);
    this.run.faults.releaseConsumers();
    await this.proxy.drain();
  }

  close(): void {
    for (const member of this.members) member.fallSilent();
  }

  private get sessionMs(): number {
    return this.context.times['session.timeout.ms'];
  }

  private get memberships(): Membership[] {
    return [...this.members].map(({ membership }) => membership);
  }

  private ownerOf(partition: number): Membership | undefined {
    return this.memberships.find(({ partitions }) => partitions.includes(partition));
  }

  private async form(isReady: () => boolean): Promise<void> {
    const { runtime, signal, fail } = this.run;
    for (const _ of range(1, this.settings.members)) this.startMember();
    if (!isAboutGroup(this.run.scenario)) return;
    const turnedAway = (): string | undefined =>
      this.memberships.find(({ lastRefusal }) => lastRefusal)?.lastRefusal;
    const cancel = runtime.clock.after(LIMITS.healingMs, () => {
      const why = turnedAway() ? ` The coordinator last answered ${turnedAway()}.` : '';
      fail(new NotJudgedError(`The consumer group had not formed after ${LIMITS.healingMs / 1000} s.${why}`));
    });
    signal.addEventListener('abort', cancel);
    await this.changes.until(() => {
      if (turnedAway() === 'INVALID_SESSION_TIMEOUT')
        throw new NotJudgedError(
          'The cluster refuses this session.timeout.ms. See its group.min.session.timeout.ms.',
        );
      return isStable(this.memberships, this.partitions.length) && isReady();
    });
    cancel();
  }

  /** A member that has been silent for its session may be about to learn that it must read again. */
  private hasCaughtUp(): boolean {
    const { memberships, partitions } = this;
    const recentMs = this.sessionMs / 2;
    return (
      this.reserved.size === 0 &&
      [...this.members].every(({ isIdle }) => isIdle) &&
      memberships.every((membership) => !membership.isDead && membership.wasConfirmedWithin(recentMs)) &&
      isStable(memberships, partitions.length) &&
      partitions.every(
        (partition) => this.ownerOf(partition)?.reached(partition) === this.run.logEnd(partition),
      )
    );
  }

  private freePlace(): number {
    const taken = [...this.reserved, ...[...this.members].map(({ place }) => place)];
    return range(1, taken.length + 1).find((place) => !taken.includes(place)) ?? 1;
  }

  private startMember(place = this.freePlace()): Member {
    const { run } = this;
    if (place > LIMITS.membersAtOnce)
      run.fail(
        new NotJudgedError(`The group would have more than ${LIMITS.membersAtOnce} members, the limit.`),
      );
    run.signal.throwIfAborted();
    if (this.settings.commit === 'transaction') this.transactionalIds.add(memberNameOf(run, place));
    const member = new Member(++this.instances, place, this.context);
    this.members.add(member);
    member
      .live()
      .then(() => this.succeed(member))
      .catch(run.fail);
    return member;
  }

  private async succeed(member: Member): Promise<void> {
    const { place, end, stopping } = member;
    const afterMs = end === 'crashed' ? 0 : stopping?.successorAfterMs;
    this.members.delete(member);
    if (afterMs) {
      this.reserved.add(place);
      await this.run.faults.wait(afterMs);
      this.reserved.delete(place);
    }
    if (afterMs !== undefined) this.startMember(place);
    else if (!this.isClosing) this.keepOneAtWork();
    this.changes.notify();
  }

  private keepOneAtWork(): void {
    if (this.reserved.size === 0 && [...this.members].every(({ isAbsent }) => isAbsent)) this.startMember();
  }

  /** Resolves once it has asked to join, so that the rebalance begins at the message that the fault names. */
  private async addMember(): Promise<void> {
    const newcomer = this.startMember();
    await this.changes.until(() => newcomer.membership.state !== 'outside' || newcomer.end !== undefined);
  }

  private async takenOver(frozen: Member, { partition, offset }: Delivered): Promise<void> {
    const { changes, run } = this;
    const isHeir = ({ isAbsent, membership }: Member): boolean =>
      !isAbsent && membership.state === 'assigned' && membership.partitions.includes(partition);
    const heirs = (): Member[] => [...this.members].filter(isHeir);
    this.keepOneAtWork();
    this.dismiss(frozen.membership);
    await changes.until(() => frozen.end !== undefined || heirs().length > 0);
    const end = Math.max(run.logEnd(partition), offset + 1);
    const hasCaughtUp = ({ finished, membership, isIdle }: Member): boolean => {
      const reached = isIdle ? membership.reached(partition) : undefined;
      // An unclean election can shorten the log meanwhile.
      return (
        Math.max(finished.get(partition) ?? -1, reached ?? -1) >= end || reached === run.logEnd(partition)
      );
    };
    await changes.until(() => frozen.end !== undefined || heirs().some(hasCaughtUp));
  }

  /** The group waits for a silent member until its session ends. Nobody wants to watch that on the real clock. */
  private dismiss(membership: Membership, formerId?: string): void {
    const { run, settings } = this;
    const isLone = !isAboutGroup(run.scenarioSoFar());
    if (settings.static || (run.runtime.kind === 'simulated' && !isLone)) run.faults.allow(this.sessionMs);
    else {
      const afterMs = isLone && run.scenario.client === 'kafkajs' ? LONE_TAKEOVER_MS : 0;
      this.endSessionOf(membership, formerId, afterMs).catch(run.fail);
    }
  }

  private async endSessionOf(
    membership: Membership,
    formerId: string | undefined,
    afterMs: number,
  ): Promise<void> {
    const { run } = this;
    // As with the real time-out, whoever is about to join takes part in the one rebalance that follows.
    await this.changes.until(() => {
      const others = [...this.members].filter(({ isAbsent, stopping }) => !isAbsent && !stopping);
      return (
        others.length > 0 && others.every(({ membership: own }) => !own.isDead && own.state !== 'outside')
      );
    });
    if (afterMs > 0) await sleep(run.runtime.clock, afterMs, run.signal);
    const memberId = formerId ?? membership.memberId;
    if (memberId && (await endSession(run, run.session.names.group, memberId)))
      run.emit({ type: 'session-ended', consumer: membership.consumer, timeoutMs: this.sessionMs });
  }
}
