import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import type { RunContext } from '@/server/participants/participant';
import type { FollowedCommit } from '@/server/proxy/commit';
import type {
  Caller,
  GroupObserver,
  MembershipFact,
  Origin,
  WireCommit,
  WireDelivery,
  WireOffset,
  WirePartition,
} from '@/server/proxy/readers/reader';
import { decodeRecords } from '@/server/wire/record-batch';
import type { Traffic } from '../traffic';
import { Consumer } from './consumer';
import { groupSums } from './group-sums';
import { type OffsetHooks, Offsets } from './offsets';
import { Roster } from './roster';

const LONGEST_NAME = 300;

/** What one Fetch answer brings of the run's input. */
export interface Delivery {
  topic: string;
  partition: number;
  messages: number[];
}

/** For whoever runs the program. A hook that throws stops the request, or the answer, and cuts its connection. */
export interface ConsumerHooks extends OffsetHooks {
  /** Undefined for a client that is not the program's. */
  instanceAt(origin: Origin): number | undefined;
  uses(group: string): void;
  asks(offset: WireOffset): void;
  /** The answer waits for it. `offsets` are where its records begin. */
  delivering(instance: number, deliveries: Delivery[], offsets: WireOffset[]): Promise<void>;
}

/** For a program that acklab only stands beside. */
const ONLOOKER: ConsumerHooks = {
  instanceAt: () => 0,
  uses: () => undefined,
  asks: () => undefined,
  delivering: () => Promise.resolve(),
  moved: () => undefined,
  commitEnded: () => undefined,
};

/** Reads from the wire what a program's consumers are given and commit, in any number of groups and topics. */
export class Consumers implements GroupObserver {
  readonly roster: Roster;
  readonly offsets: Offsets;
  /** The first that a member has proposed. Some clients give themselves away only by it. */
  assignor: string | undefined;

  constructor(
    private readonly run: RunContext,
    private readonly traffic: Traffic,
    private readonly hooks = ONLOOKER,
  ) {
    const context = {
      clock: run.runtime.clock,
      emit: run.emit,
      changed: () => undefined,
      renamed: () => undefined,
    };
    this.roster = new Roster((number, instance, origin) => new Consumer(number, instance, origin, context));
    this.offsets = new Offsets(traffic.topics, run.emit, hooks);
  }

  saw(caller: Caller, fact: MembershipFact): void {
    const instance = this.hooks.instanceAt(caller);
    if (instance === undefined) return;
    this.hooks.uses(caller.groupId);
    const consumer = this.roster.member(instance, caller);
    if (fact.is === 'joining') {
      this.assignor ??= fact.assignor;
      consumer.isStatic = fact.isStatic;
      consumer.sessionMs = fact.sessionMs ?? consumer.sessionMs;
      if (this.roster.all.some(({ group, place }) => place && group === consumer.group))
        this.announce(consumer);
      consumer.membership.saw({ ...fact, keeps: this.inInput(fact.keeps) });
    } else if (fact.is === 'assigned' && fact.partitions) {
      const partitions = this.inInput(fact.partitions);
      this.roster.assign(consumer, fact.partitions);
      if (partitions.length > 0) this.announce(consumer);
      consumer.membership.saw({ ...fact, partitions });
    } else consumer.membership.saw(fact);
  }

  fetching(origin: Origin, offsets: WireOffset[]): void {
    const instance = this.hooks.instanceAt(origin);
    if (instance === undefined) return;
    for (const offset of offsets.filter(({ topic }) => topic)) {
      this.hooks.asks(offset);
      const consumer = this.roster.fetcher(instance, origin, offset);
      consumer.reading(offset).asked = offset.offset;
      if (this.traffic.topics.inInput(offset)) this.announce(consumer);
    }
  }

  async delivering(origin: Origin, wire: WireDelivery[]): Promise<void> {
    const instance = this.hooks.instanceAt(origin);
    if (instance === undefined) return;
    const deliveries = wire.flatMap(
      (one) => this.deliver(this.roster.fetcher(instance, origin, one), one) ?? [],
    );
    await this.hooks.delivering(instance, deliveries, wire);
  }

  committing(caller: Caller, { transactionalId, ...commit }: WireCommit): FollowedCommit | undefined {
    const instance = this.hooks.instanceAt(caller);
    if (instance === undefined) return undefined;
    this.hooks.uses(caller.groupId);
    if (transactionalId) this.traffic.noteTransaction(transactionalId, caller);
    const consumer = this.roster.committer(instance, caller, commit.offsets);
    return this.offsets.committing(
      { consumer, ...commit },
      transactionalId && `${instance} ${transactionalId}`,
    );
  }

  endingTransaction(origin: Origin, commits: boolean, transactionalId: string): FollowedCommit | undefined {
    return this.offsets.ending(`${this.hooks.instanceAt(origin)} ${transactionalId}`, commits);
  }

  conclude(): void {
    const delivered = this.roster.all.flatMap(({ group, readings }) =>
      [...readings.values()].map((reading) => ({ ...reading, group })),
    );
    for (const sum of groupSums(delivered, (one) => this.offsets.of(one.group, one))) {
      const names = {
        group: sum.group?.slice(0, LONGEST_NAME) ?? null,
        topic: sum.topic.slice(0, LONGEST_NAME),
      };
      this.run.emit({ type: 'group-summed', ...sum, ...names });
    }
  }

  private deliver(consumer: Consumer, delivery: WireDelivery): Delivery | undefined {
    const { membership, number } = consumer;
    if (membership.isDead) return undefined;
    const start = this.traffic.topics.inInput(delivery);
    const runs: { offset: number; messages: number[] }[] = [];
    for (const { header, bytes } of delivery.batches) {
      const from = Math.max(delivery.offset, header.baseOffset);
      consumer.noteDelivery(delivery, { from, to: header.baseOffset + header.lastOffsetDelta + 1 });
      if (!start) continue;
      const stored = this.traffic.storedAs(decodeRecords(bytes, header), header, start.partition);
      const offset = start.offset + from - delivery.offset;
      const latest = runs.at(-1);
      const messages = offset < 0 ? [] : stored.slice(from - header.baseOffset);
      for (const [at, message] of messages.entries())
        if (message > 0) membership.took(start.partition, offset + at, message);
      if (latest && latest.offset + latest.messages.length === offset)
        for (const message of messages) latest.messages.push(message);
      else if (messages.length > 0) runs.push({ offset, messages });
    }
    if (!start) return undefined;
    const { partition } = start;
    this.announce(consumer);
    for (const one of runs) this.run.emit({ type: 'fetched', consumer: number, partition, ...one });
    return {
      topic: delivery.topic,
      partition,
      messages: runs.flatMap((one) => one.messages.filter(Boolean)),
    };
  }

  /** With the run's own numbers. */
  private inInput(partitions: WirePartition[]): WirePartition[] {
    return partitions.flatMap(({ topic, partition }) => {
      const found = this.traffic.topics.inInput({ topic, partition, offset: 0 });
      return found ? { topic, partition: found.partition } : [];
    });
  }

  private announce(consumer: Consumer): void {
    if (consumer.place) return;
    const taken = this.roster.all.filter(({ membership }) => !membership.isDead).map(({ place }) => place);
    consumer.place =
      range(1, LIMITS.membersAtOnce).find((place) => !taken.includes(place)) ?? LIMITS.membersAtOnce;
    const { number, place, instance, isStatic } = consumer;
    this.run.emit({
      type: 'consumer-started',
      consumer: number,
      member: place,
      isStatic,
      ...(instance > 0 && { instance }),
    });
  }
}
