import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Cancel, Clock } from '@/server/runtime/clock';
import { SETTINGS } from '../settings';
import type { Log } from '../storage/log';
import type { Waits } from '../waits';
import type { Brokers } from './brokers';
import { type ElectionRules, type Leadership, nextLeadership } from './election';

export interface Surroundings {
  brokers: Brokers;
  clock: Clock;
  waits: Waits;
}

export interface Replica<OwnLog> {
  readonly broker: number;
  readonly log: OwnLog;
  highWatermark: number;
  /** Where the leader knows this follower's log to end; null until it has fetched from this leader. */
  fetched: number | null;
  caughtUpAt: number;
  cancelShrink: Cancel | null;
}

export interface PartitionObserver {
  /** The leader or the ISR has changed; no follower has reacted yet. */
  leadershipChanged?(): void;
  logChanged?(broker: number, end: number, cut: boolean): void;
  /** Everything that a change sets off has happened. */
  settled?(): void;
}

/** A partition's replicas and Kafka's rules between them. A follower that can fetch does so at once. */
export class Partition<Payload, OwnLog extends Log<Payload> = Log<Payload>> {
  readonly replicas: Replica<OwnLog>[];
  readonly observers: PartitionObserver[] = [];
  leadership: Leadership;
  leaderEpoch = 0;
  /** Where the leader's log ended when it was elected. */
  epochStart = 0;

  constructor(
    public rules: ElectionRules,
    newLog: () => OwnLog,
    protected readonly surroundings: Surroundings,
  ) {
    this.replicas = rules.replicas.map((broker) => ({
      broker,
      log: newLog(),
      highWatermark: 0,
      fetched: null,
      caughtUpAt: surroundings.clock.now(),
      cancelShrink: null,
    }));
    const isr = rules.replicas.filter(surroundings.brokers.isActive);
    this.leadership = { leader: isr[0] ?? null, isr, elr: [], lastKnownLeader: null };
    this.replicate();
  }

  replicaOn(broker: number | null): Replica<OwnLog> | undefined {
    return this.replicas.find((replica) => replica.broker === broker);
  }

  /** The leader, unless there is none or it is dead. */
  get serving(): Replica<OwnLog> | undefined {
    const leader = this.replicaOn(this.leadership.leader);
    return leader && this.surroundings.brokers.isRunning(leader.broker) ? leader : undefined;
  }

  get hasEnoughReplicas(): boolean {
    return this.leadership.isr.length >= this.rules.minIsr;
  }

  /** Whether a write with acks=all would be taken now. */
  get isWritable(): boolean {
    return this.serving !== undefined && this.hasEnoughReplicas;
  }

  /** Appends to the log of the serving leader, and returns its new end. */
  append(leader: Replica<OwnLog>, payload: Payload, records: number): number {
    const offset = leader.log.end;
    leader.log.append({ offset, end: offset + records, leaderEpoch: this.leaderEpoch, payload });
    this.tellLogChanged(leader, false);
    this.replicate();
    return offset + records;
  }

  /** The answer to acks=all for what the leader holds below `end`. It waits for the whole ISR. */
  async acknowledged(leader: Replica<OwnLog>, end: number, timeoutMs: number): Promise<number> {
    const { leaderEpoch } = this;
    const isDeposed = (): boolean => this.leaderEpoch !== leaderEpoch || this.serving !== leader;
    const inTime = await this.surroundings.waits.until(
      () => isDeposed() || leader.highWatermark >= end,
      timeoutMs,
    );
    if (!inTime) return ERROR_CODES.REQUEST_TIMED_OUT;
    if (isDeposed()) return ERROR_CODES.NOT_LEADER_OR_FOLLOWER;
    return this.hasEnoughReplicas ? ERROR_CODES.NONE : ERROR_CODES.NOT_ENOUGH_REPLICAS_AFTER_APPEND;
  }

  /** Lets every follower fetch that can, and draws the consequences for the ISR and the high watermark. */
  replicate(): void {
    const leader = this.serving;
    if (leader) {
      const now = this.surroundings.clock.now();
      const followers = this.replicas.filter((replica) => replica !== leader);
      const fetching = followers.filter(({ broker }) =>
        this.surroundings.brokers.canFetch(broker, leader.broker),
      );
      for (const follower of followers) {
        if (fetching.includes(follower)) this.fetch(follower, leader, now);
        else this.watchLag(follower, leader);
      }
      this.raiseHighWatermark(leader, followers);
      for (const follower of fetching) follower.highWatermark = leader.highWatermark;
    }
    for (const observer of this.observers) observer.settled?.();
    this.surroundings.waits.changed();
  }

  /** The broker is fenced, or lags. */
  removeFromIsr(broker: number): void {
    this.changeIsr(this.leadership.isr.filter((member) => member !== broker));
    this.replicate();
  }

  /** After a kill nobody can vouch for a broker's log, so it is no longer eligible. */
  brokerReturned(broker: number, wasKilled: boolean): void {
    this.replicaOn(broker)?.log.reopen();
    const elr = this.leadership.elr.filter((member) => !wasKilled || member !== broker);
    this.leadership = { ...this.leadership, elr };
    this.changeIsr(this.leadership.isr);
    this.replicate();
  }

  /** An election that an operator asks for. It may change nothing. */
  elect(kind: 'preferred' | 'unclean'): void {
    const { isr } = this.leadership;
    const [first] = this.rules.replicas;
    if (kind === 'unclean') this.changeIsr(isr, { ...this.rules, uncleanElection: true });
    else if (first !== undefined && isr.includes(first)) this.adopt({ ...this.leadership, leader: first });
    this.replicate();
  }

  protected changeIsr(isr: number[], rules = this.rules): void {
    this.adopt(nextLeadership(this.leadership, isr, rules, this.surroundings.brokers.isActive));
  }

  private adopt(leadership: Leadership): void {
    const before = this.leadership;
    this.leadership = leadership;
    if (this.leadership.leader !== before.leader) this.beginEpoch();
    else if (this.leadership.isr.length === before.isr.length) return;
    for (const observer of this.observers) observer.leadershipChanged?.();
  }

  private beginEpoch(): void {
    const now = this.surroundings.clock.now();
    this.leaderEpoch++;
    this.epochStart = this.replicaOn(this.leadership.leader)?.log.end ?? 0;
    for (const replica of this.replicas) {
      replica.fetched = null;
      this.resetLag(replica, now);
    }
  }

  private fetch(follower: Replica<OwnLog>, leader: Replica<OwnLog>, now: number): void {
    if (follower.fetched === null) this.cutDivergence(follower, leader);
    if (follower.log.end < leader.log.end) {
      for (const entry of leader.log.from(follower.log.end)) follower.log.append(entry);
      this.tellLogChanged(follower, false);
    }
    follower.fetched = follower.log.end;
    this.resetLag(follower, now);
    const { isr } = this.leadership;
    if (!isr.includes(follower.broker)) this.changeIsr([...isr, follower.broker]);
  }

  /** A follower cuts back to where its last leader epoch ends on the leader, not to the high watermark. */
  private cutDivergence(follower: Replica<OwnLog>, leader: Replica<OwnLog>): void {
    for (;;) {
      const shared = leader.log.endOfEpoch(follower.log.lastEpoch);
      const end = Math.min(shared.end, follower.log.endOfEpoch(shared.leaderEpoch).end);
      if (end === follower.log.end) return;
      follower.log.truncate(end);
      this.tellLogChanged(follower, true);
    }
  }

  /** A follower that cannot fetch stays in sync for as long as there is nothing to fetch. */
  private watchLag(follower: Replica<OwnLog>, leader: Replica<OwnLog>): void {
    const isBehind = follower.fetched !== leader.log.end && this.leadership.isr.includes(follower.broker);
    if (!isBehind || follower.cancelShrink) return;
    const { clock } = this.surroundings;
    follower.cancelShrink = clock.after(follower.caughtUpAt + SETTINGS.replicaLagMs - clock.now(), () => {
      if (!this.serving) return;
      // One check of the leader's drops all who lag, so none of them outlives the others in the ISR.
      const lagging = this.replicas.filter(
        (other) => other.cancelShrink && other.caughtUpAt <= follower.caughtUpAt,
      );
      this.changeIsr(
        this.leadership.isr.filter((member) => !lagging.some(({ broker }) => broker === member)),
      );
      this.replicate();
    });
  }

  private resetLag(replica: Replica<OwnLog>, now: number): void {
    replica.cancelShrink?.();
    replica.cancelShrink = null;
    replica.caughtUpAt = now;
  }

  private raiseHighWatermark(leader: Replica<OwnLog>, followers: Replica<OwnLog>[]): void {
    if (!this.hasEnoughReplicas) return;
    let reachedByAll = leader.log.end;
    for (const { broker, fetched } of followers) {
      if (this.leadership.isr.includes(broker)) reachedByAll = Math.min(reachedByAll, fetched ?? 0);
    }
    leader.highWatermark = Math.max(leader.highWatermark, reachedByAll);
  }

  private tellLogChanged({ broker, log }: Replica<OwnLog>, cut: boolean): void {
    for (const observer of this.observers) observer.logChanged?.(broker, log.end, cut);
  }
}
