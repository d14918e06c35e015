import { getOrAdd } from '@/lib/collections';
import { Membership, type MembershipContext } from '@/server/participants/group/membership';
import type { Origin, WirePartition } from '@/server/proxy/readers/reader';
import { partitionKey } from '@/server/wire/topics';
import type { Span } from './group-sums';

/** Kafka's default for `group.consumer.session.timeout.ms`, which no request shows. */
const BROKERS_SESSION_MS = 45_000;

/** How far a consumer has got in one partition, in the topic's own offsets. */
export interface Reading extends WirePartition {
  /** By its latest Fetch. */
  asked: number;
  spans: Span[];
  /** By its latest commit, whatever became of that. */
  offered: number;
}

/** One consumer client in a program of the user's. */
export class Consumer {
  readonly membership: Membership;
  readonly clientId: string | null;
  /** Null until it names one. One that assigns itself its partitions does so only as it commits. */
  group: string | null = null;
  /** To its coordinator. */
  connection: number | undefined;
  owned = new Set<string>();
  isStatic = false;
  sessionMs = BROKERS_SESSION_MS;
  /** Its place in the group, once it is known to read the run's input. Only then is it in the run's events. */
  place: number | undefined;
  readonly readings = new Map<string, Reading>();

  constructor(
    readonly number: number,
    readonly instance: number,
    { clientId }: Origin,
    context: MembershipContext,
  ) {
    this.clientId = clientId;
    const emit: MembershipContext['emit'] = (event) => void (this.place && context.emit(event));
    this.membership = new Membership(number, () => Promise.resolve(), { ...context, emit });
  }

  /** It has been given its share, or reads without a group. */
  get isAtWork(): boolean {
    return this.membership.state === 'assigned' || (!this.membership.memberId && this.readings.size > 0);
  }

  reading({ topic, partition }: WirePartition): Reading {
    const unread = (): Reading => ({ topic, partition, asked: -1, spans: [], offered: -1 });
    return getOrAdd(this.readings, partitionKey({ topic, partition }), unread);
  }

  noteDelivery(partition: WirePartition, span: Span): void {
    const { spans } = this.reading(partition);
    const latest = spans.at(-1);
    if (latest?.to === span.from) latest.to = span.to;
    else spans.push({ ...span });
  }
}
