import type { EventBody } from '@/lib/core/events/types';
import type { WireOffset } from '@/server/proxy/readers/reader';
import { partitionKey } from '@/server/wire/topics';
import type { Reading } from '../consumers/consumer';
import type { Consumers } from '../consumers/consumers';
import type { Feeder } from './feeder';
import type { ServicePlan } from './plan';

const SIGNS_OF_WORK = new Set<EventBody['type']>([
  'request',
  'delivered',
  'dropped',
  'fetched',
  'told',
  'member-assigned',
  'instance-started',
  'instance-connected',
  'instance-signalled',
  'instance-ended',
]);

interface Uncommitted extends WireOffset {
  group: string | null;
  committed: number | undefined;
}

/** How far the service has got with its input, and when it last did anything. */
export class Progress {
  lastActiveAt = performance.now();
  firstFetchedAt: number | undefined;
  private readonly awaited = new Set<string>();

  constructor(
    private readonly consumers: Consumers,
    private readonly feeder: () => Feeder | undefined,
  ) {}

  readonly touch = (): void => {
    this.lastActiveAt = performance.now();
  };

  add(event: EventBody): void {
    if (SIGNS_OF_WORK.has(event.type)) this.touch();
    if (event.type === 'fetched') this.firstFetchedAt ??= performance.now();
    else if (event.type === 'request' && event.acks !== 0) this.awaited.add(`request ${event.request}`);
    else if (event.type === 'delivered' || event.type === 'dropped')
      this.awaited.delete(`request ${event.request}`);
    else if (event.type === 'commit-sent') this.awaited.add(`commit ${event.commit}`);
    else if (event.type === 'commit-ended') this.awaited.delete(`commit ${event.commit}`);
  }

  get quietMs(): number {
    return performance.now() - this.lastActiveAt;
  }

  get awaitsAnswer(): boolean {
    return this.awaited.size > 0;
  }

  /** What is left of the input, as it goes on from "The service never". */
  get workLeft(): string | undefined {
    const unfed = this.feeder()?.unfed;
    const [first] = this.uncommitted;
    if (unfed && !first) return `read all of ${unfed}.`;
    if (!first) return undefined;
    const { group, topic, partition, offset, committed } = first;
    const state = committed === undefined ? 'has no offset' : `is at offset ${committed}`;
    const who = group === null ? 'it reads without a group, and' : `the group ${JSON.stringify(group)}`;
    const hint = committed === offset - 1 ? ' A commit must name the offset after the last record.' : '';
    return `committed all of its input: ${who} ${state} in ${topic}-${partition}, which ends at ${offset}.${hint}`;
  }

  /** Without an input of acklab's, only a pause in its work shows that. */
  isCaughtUp({ idleMs, patienceMs }: Pick<ServicePlan, 'idleMs' | 'patienceMs'>): boolean {
    return this.feeder() ? !this.workLeft || this.quietMs > patienceMs : this.quietMs > idleMs;
  }

  /** Each partition that is not committed to its end has a living reader there. */
  get hasReadAll(): boolean {
    return (
      !this.feeder()?.unfed &&
      this.uncommitted.every((end) => this.readingsOf(end).some(({ asked }) => asked >= end.offset))
    );
  }

  /** A living reader has been delivered records that it has not even tried to commit. */
  get holdsRecords(): boolean {
    return this.uncommitted.some((end) =>
      this.readingsOf(end).some(({ spans, offered }) => (spans.at(-1)?.to ?? -1) > offered),
    );
  }

  private get uncommitted(): Uncommitted[] {
    const { roster, offsets } = this.consumers;
    const groups = new Set(roster.all.filter(({ place }) => place).map(({ group }) => group));
    // One that assigns itself its partitions has no group until it commits.
    if (groups.size > 1) groups.delete(null);
    return [...groups].flatMap((group) =>
      (this.feeder()?.ends ?? [])
        .map((end) => ({ ...end, group, committed: offsets.of(group, end) }))
        .filter(({ committed = -1, offset }) => committed < offset),
    );
  }

  private readingsOf(end: Uncommitted): Reading[] {
    return this.consumers.roster.all.flatMap(({ group, membership, readings }) =>
      membership.isDead || (group ?? end.group) !== end.group ? [] : (readings.get(partitionKey(end)) ?? []),
    );
  }
}
