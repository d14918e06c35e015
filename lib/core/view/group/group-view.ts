import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { range } from '@/lib/range';
import type { ConsumerView } from '../consumer';
import type { Logs } from '../logs';
import { History } from './history';
import { Lag } from './lag';
import { Members, type Process } from './members';
import { Observed } from './observed';
import { Progress } from './progress';
import { Stakes } from './stakes';

const OF_MEMBERSHIP = new Set<RunEvent['type']>([
  'consumer-started',
  'consumer-crashed',
  'consumer-frozen',
  'consumer-woke',
  'consumer-stopping',
  'consumer-stopped',
  'consumer-gave-up',
  'member-joining',
  'member-assigned',
  'member-refused',
  'member-left',
  'session-ended',
]);

/** The consumer group: its members, how far they have got in each partition, and what their death would cost. */
export class GroupView {
  readonly members = new Members();
  readonly history = new History();
  readonly lag = new Lag();
  /** Those of the input topic. */
  readonly partitions: Progress[];
  readonly stakes: Stakes;
  /** Only for a service of the user's, where it takes the place of positions, bookings and stakes. */
  readonly observed: Observed | undefined;
  private readonly commits = new Map<number, EventOf<'commit-sent'>>();
  private readonly settings: ConsumerSettings | undefined;
  private readonly seesOffsetsLate: boolean;
  /** How the members leave once the run is over is no part of its story, unless one of them crashes at that. */
  private closing: [RunEvent, index: number][] | undefined;

  constructor(
    { scenario, environment, service }: EventOf<'started'>,
    private readonly logs: Logs,
    private readonly ledger: ConsumerView,
  ) {
    this.settings = scenario.consumer;
    this.observed = service && new Observed();
    this.seesOffsetsLate = environment.cluster !== 'embedded';
    this.partitions = range(0, scenario.topic.partitions - 1).map(
      (partition) => new Progress(logs.of({ topic: 'input', partition }), this.members, this.settings),
    );
    this.stakes = new Stakes(this.partitions, logs, this.settings);
  }

  /** The members are shutting down, because nothing is left to do. */
  get isClosing(): boolean {
    return this.closing !== undefined;
  }

  /** A service's partitions are numbered across all of its topics, so those of the input may have gaps. */
  progressOf(partition: number): Progress | undefined {
    return this.partitions.find(({ log }) => log.partition === partition);
  }

  commitOf(commit: number): EventOf<'commit-sent'> | undefined {
    return this.commits.get(commit);
  }

  /** The process that an event is about, be it by way of its commit. */
  processOf(event: RunEvent): Process | undefined {
    const about = 'commit' in event && typeof event.commit === 'number' ? this.commitOf(event.commit) : event;
    return about && 'consumer' in about ? this.members.of(about.consumer) : undefined;
  }

  /** `index` is the event's place in the run. */
  add(event: RunEvent, index: number): void {
    if (!this.settings && !this.observed) return;
    this.observed?.add(event);
    if (event.type === 'partition-adopted') this.adopt(event);
    if (event.type === 'ledger-read' && event.messages.length > 0)
      this.history.add({ index, event, member: 0 });
    if (event.type === 'commit-sent') this.commits.set(event.commit, event);
    const process = this.processOf(event);
    if (OF_MEMBERSHIP.has(event.type)) this.addUnlessClosing(event, index);
    else if (process) this.addWork(event, index, process);
    else if (event.type === 'group-offset') this.store(event, this.seesOffsetsLate);
    else if (event.type === 'truncated' && event.topic === 'input')
      this.progressOf(event.partition)?.truncate(event.offset);
    else if (event.type !== 'watermarks') return;
    this.lag.add({ index, t: event.t, value: this.partitions.reduce((sum, { lag }) => sum + lag, 0) });
  }

  private adopt({ topic, partition }: EventOf<'partition-adopted'>): void {
    if (topic !== 'input' || this.progressOf(partition)) return;
    this.partitions.push(new Progress(this.logs.of({ topic, partition }), this.members, undefined));
  }

  private addUnlessClosing(event: RunEvent, index: number): void {
    if (event.type === 'consumer-stopping' && event.message === undefined) this.closing ??= [];
    else if (this.closing && event.type !== 'consumer-crashed') this.closing.push([event, index]);
    else {
      for (const earlier of this.closing ?? []) this.addMembership(...earlier);
      this.closing = undefined;
      this.addMembership(event, index);
    }
  }

  private addMembership(event: RunEvent, index: number): void {
    const hasStake = event.type === 'consumer-crashed' && !this.observed;
    const stake = hasStake ? this.stakes.inAll(this.processOf(event)) : undefined;
    this.members.add(event, index);
    for (const progress of this.partitions) progress.followMembers();
    const member = this.processOf(event)?.member;
    if (member) this.history.add({ index, event, member, stake });
  }

  private addWork(event: RunEvent, index: number, process: Process): void {
    const { history, partitions, settings } = this;
    const { member } = process;
    const note = (kind?: string): void => history.add({ index, event, member }, kind);
    switch (event.type) {
      case 'consumer-position': {
        const progress = partitions[event.partition];
        if (!progress || this.closing) break;
        const isFirst = progress.position === undefined;
        progress.readOn(process, event.offset);
        if (isFirst && progress.committed === undefined && progress.position) note();
        break;
      }
      case 'taken':
        partitions[event.partition]?.take(process, event);
        history.noteTaken();
        break;
      case 'fetched':
        if (!event.messages.some(Boolean)) break;
        history.noteTaken();
        history.routineOf(member).bookings.push(index);
        if (this.observed?.repeatsIn(event).length) note('deliveredAgain');
        break;
      case 'booked': {
        const isExtra = this.ledger.isExtraBooking(event);
        const handling = event.ignored ? 'ignored' : isExtra ? 'bookedAgain' : 'booked';
        partitions[event.partition]?.finish(process, event.offset, { message: event.message, handling });
        history.addBooking(event, index, member, isExtra);
        break;
      }
      case 'booking-begun':
        if (event.ms > (settings?.bookingMs ?? 0)) note();
        break;
      case 'booking-failed':
        if (event.next === 'retry' || event.attempt > 1) note(`failing ${event.message}`);
        if (event.next === 'retry') break;
        note();
        for (const progress of partitions)
          progress.giveUp(process, event.message, event.next === 'skip' ? 'skipped' : 'deadLettered');
        break;
      case 'commit-thrown':
        note('refused');
        if (settings?.commit === 'before')
          for (const progress of partitions) progress.giveUp(process, event.message);
        break;
      case 'commit-ended':
        this.endCommit(event, index, member);
        break;
      case 'commit-held':
      case 'consumer-stuck':
        note();
        break;
    }
  }

  private endCommit(event: EventOf<'commit-ended'>, index: number, member: number): void {
    const sent = this.commitOf(event.commit);
    const isStored = event.answer === null && sent?.api !== 'txn-offset-commit';
    if (isStored && this.seesOffsetsLate) for (const offset of sent?.offsets ?? []) this.store(offset, false);
    if (event.heard) this.history.add({ index, event, member }, 'refused');
    else if (event.heard === undefined) this.history.add({ index, event, member });
    else if (isStored) this.history.routineOf(member).commits.push(index);
  }

  /** What Apache Kafka was asked a moment ago must not undo a commit that the wire has shown since. */
  private store({ partition, offset }: { partition: number; offset: number }, mayBeStale: boolean): void {
    const progress = this.progressOf(partition);
    if (progress && offset >= (mayBeStale ? (progress.committed ?? 0) : 0)) progress.committed = offset;
  }
}
