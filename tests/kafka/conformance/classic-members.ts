import { isDeepStrictEqual } from 'node:util';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { ResponseOf } from '@/server/wire/api';
import { readAssignment, writeAssignment, writeSubscription } from '@/server/wire/consumer-protocol';
import { Heartbeat } from '@/server/wire/generated/heartbeat';
import { JoinGroup } from '@/server/wire/generated/join-group';
import { LeaveGroup } from '@/server/wire/generated/leave-group';
import { SyncGroup } from '@/server/wire/generated/sync-group';
import type { ClassicName, ClassicStep } from './group-steps';
import type { Claim, GroupView } from './group-view';
import { GROUP_COORDINATOR, TIMEOUT_MS, told, until } from './line';

const SHORTEST_SESSION_MS = 1000;
const LONG_MS = 5 * TIMEOUT_MS;
const SHARES = { classic: [0, 1], 'classic-static': [2] };

type Joined = ResponseOf<typeof JoinGroup>;
type Terms = { protocols: string[]; version: number; sessionTimeoutMs?: number };

interface Waiting {
  who: ClassicName;
  terms: Terms;
  /** Undefined until the group shows it. */
  memberId: string | undefined;
  answer?: Joined;
  answered: Promise<unknown>;
}

/** A join may wait for other members. Its answer then belongs to the step that ends the wait. */
export class ClassicMembers {
  private waiting: Waiting[] = [];
  private readonly owned = new Map<ClassicName, number[]>();
  private readonly terms = new Map<ClassicName, Terms>();
  private leaderId = '';
  private protocolName: string | null = null;

  constructor(private readonly view: GroupView) {}

  async perform(step: ClassicStep): Promise<string> {
    const { line, groupId } = this.view;
    const { who } = step;
    if (step.op === 'expire') return this.expire(who);
    if ('protocols' in step) return this.join(who, step, step.op === 'restart');
    const claim = this.view.claimOf(who, step.stale);
    if (!claim) return 'no member';
    if (step.op === 'sync') return this.sync(who, claim);
    if (step.op === 'heartbeat')
      return told(await line.call(GROUP_COORDINATOR, Heartbeat, { groupId, ...claim }));
    const { members } = await line.call(GROUP_COORDINATOR, LeaveGroup, { groupId, members: [claim] });
    return told(members[0], { memberId: undefined });
  }

  /** The answers to all joins that need wait no longer. */
  async collect(): Promise<string> {
    if (this.waiting.length === 0) return '';
    const { state, memberIds } = await this.view.look();
    const allAreIn = memberIds.every((id) => this.waiting.some(({ memberId }) => memberId === id));
    const mustWait = ({ memberId = '' }: Waiting): boolean =>
      state === 'PreparingRebalance' && !allAreIn && memberIds.includes(memberId);
    const due = this.waiting.filter((one) => !mustWait(one));
    this.waiting = this.waiting.filter(mustWait);
    await Promise.all(due.map(({ answered }) => answered));
    for (const { who, terms, answer } of due) {
      if (answer?.errorCode !== 0) continue;
      this.view.adopt(who, {
        memberId: answer.memberId,
        generationId: answer.generationId,
        groupInstanceId: instanceOf(who),
      });
      this.terms.set(who, terms);
      this.leaderId = answer.leader;
      this.protocolName = answer.protocolName;
    }
    return due.map(({ who, answer }) => `; ${who} joined: ${this.shown(answer)}`).join('');
  }

  private shown(answer: Joined | undefined): string {
    const alias = (id = ''): string => this.view.aliasOf(id);
    const members = answer?.members
      .map((one) => `${alias(one.memberId)} ${one.groupInstanceId} ${one.metadata.length}`)
      .sort();
    return told(answer, { memberId: alias(answer?.memberId), leader: alias(answer?.leader), members });
  }

  private async join(who: ClassicName, terms: Terms, restarts: boolean): Promise<string> {
    const { view } = this;
    const before = await view.look();
    const known = view.claimOf(who)?.memberId ?? '';
    const isMember = before.memberIds.includes(known);
    // A dynamic member's old self would stay in the group, and a second join that waits would leave no trace.
    const isWaiting = this.waiting.some((one) => one.who === who);
    if (who === 'classic' ? isWaiting || (restarts && isMember) : isWaiting && !restarts) return 'left out';
    // Kafka refuses this, but has dropped the group from memory only. Other groups' traffic decides when it is back.
    if (before.type === 'consumer' && before.memberIds.length === 0 && known !== '' && !restarts)
      return 'left out';
    const ownedPartitions = [{ name: view.topic.name, partitions: this.owned.get(who) ?? [] }];
    const userData = Buffer.from(String(terms.sessionTimeoutMs));
    const metadata = writeSubscription(1, { topics: [view.topic.name], ownedPartitions, userData });
    const client = await view.line.connect(GROUP_COORDINATOR);
    const send = (memberId: string): Promise<Joined> =>
      client.call(JoinGroup, terms.version, {
        groupId: view.groupId,
        memberId,
        groupInstanceId: instanceOf(who),
        sessionTimeoutMs: terms.sessionTimeoutMs ?? LONG_MS,
        rebalanceTimeoutMs: LONG_MS,
        protocolType: 'consumer',
        protocols: terms.protocols.map((name) => ({ name, metadata })),
      });
    const first = await (restarts || known === '' ? this.invitation(who, send) : known);
    if (typeof first !== 'string') return told(first);
    const waiting: Waiting = { who, terms, memberId: first || undefined, answered: Promise.resolve() };
    waiting.answered = send(first).then(
      (answer) => Object.assign(waiting, { answer }),
      () => undefined,
    );
    const after = await until('a join to show', async () => {
      const look = await view.look();
      const shows = look.type === 'classic' && look.memberIds.length > 0 && !isDeepStrictEqual(look, before);
      if (waiting.answer === undefined && !shows) return false;
      await view.replicated();
      return view.look();
    });
    waiting.memberId ??= after.memberIds.find((id) => !before.memberIds.includes(id));
    if (waiting.memberId) view.name(waiting.memberId, who);
    if (waiting.answer) waiting.memberId = undefined;
    this.waiting.push(waiting);
    return 'sent';
  }

  /** The id to join with, or the refusal. A static member needs none. */
  private async invitation(
    who: ClassicName,
    send: (memberId: string) => Promise<Joined>,
  ): Promise<string | Joined> {
    if (instanceOf(who)) return '';
    const answer = await send('');
    return answer.errorCode === ERROR_CODES.MEMBER_ID_REQUIRED ? answer.memberId : answer;
  }

  /** While the leader has yet to assign, a follower's sync waits, so the leader's goes with it. */
  private async sync(who: ClassicName, claim: Claim): Promise<string> {
    const { view } = this;
    const { name } = view.topic;
    const everyone = (['classic', 'classic-static'] as const).flatMap((one) => {
      const latest = view.claimOf(one);
      return latest
        ? {
            ...latest,
            assignment: writeAssignment(0, { assignedPartitions: [{ name, partitions: SHARES[one] }] }),
          }
        : [];
    });
    const send = async (sender: Claim): Promise<ResponseOf<typeof SyncGroup>> =>
      (await view.line.connect(GROUP_COORDINATOR)).call(SyncGroup, 5, {
        groupId: view.groupId,
        ...sender,
        protocolType: 'consumer',
        protocolName: this.protocolName,
        assignments: everyone,
      });
    const leader = everyone.find(({ memberId }) => memberId === this.leaderId && memberId !== claim.memberId);
    const needsLeader = leader && (await view.look()).state === 'CompletingRebalance';
    const [answer] = await Promise.all([send(claim), needsLeader && send(leader)]);
    const partitions = readAssignment(answer.assignment)
      ?.assignedPartitions.flatMap((topic) => topic.partitions)
      .sort();
    if (answer.errorCode === 0) this.owned.set(who, partitions ?? []);
    return told(answer, { assignment: partitions });
  }

  /** It joins with the shortest session, the other joins too, and then it says nothing more. */
  private async expire(who: ClassicName): Promise<string> {
    const { view } = this;
    const { memberIds } = await view.look();
    const present = [...this.terms].filter(([one]) => memberIds.includes(view.claimOf(one)?.memberId ?? ''));
    if (this.waiting.length > 0 || !present.some(([one]) => one === who)) return 'left out';
    const memberId = view.claimOf(who)?.memberId ?? '';
    let story = '';
    for (const [one, terms] of present.toSorted(([a]) => (a === who ? -1 : 1))) {
      await this.join(
        one,
        { ...terms, sessionTimeoutMs: one === who ? SHORTEST_SESSION_MS : undefined },
        false,
      );
      story += await this.collect();
    }
    await until('a session to end', async () => !(await view.look()).memberIds.includes(memberId));
    return `EXPIRED${story}`;
  }
}

export function instanceOf(who: string): string | null {
  return who.endsWith('-static') ? who : null;
}
