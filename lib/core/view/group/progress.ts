import { getOrAdd } from '@/lib/collections';
import type { EventOf } from '@/lib/core/events/types';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import type { PartitionLogView } from '../logs';
import { isAlive, type Members, type Process } from './members';

/** What the application has made of a record. `ignored`: the ledger knew its message. */
export type Handling = 'booked' | 'bookedAgain' | 'ignored' | 'skipped' | 'deadLettered';

export interface Handled {
  message: number;
  handling: Handling;
}

/** How far the group has got in one partition of the input topic. */
export class Progress {
  /** Undefined until the group has stored one. */
  committed: number | undefined;
  /** By offset. */
  readonly handled: (Handled | undefined)[] = [];
  /** Where its latest owner began to read. */
  begunAt: number | undefined;
  /** By process: the message at each offset that it has taken and not finished. */
  private readonly held = new Map<Process, Map<number, number>>();
  private reading: { process: Process; offset: number } | undefined;

  constructor(
    readonly log: PartitionLogView,
    private readonly members: Members,
    private readonly settings: ConsumerSettings | undefined,
  ) {}

  get owner(): Process | undefined {
    return this.members.owners.get(this.log.partition);
  }

  /** The next offset that its owner's application gets. It dies with that owner. */
  get position(): number | undefined {
    return this.reading?.offset;
  }

  /** Where a new owner would begin. An unclean election can leave the committed offset out of range. */
  get resumesAt(): number {
    const { committed, log, settings } = this;
    if (committed !== undefined && (log.cuts.length === 0 || committed <= log.records.length))
      return committed;
    if (settings?.['auto.offset.reset'] !== 'latest') return 0;
    const end = settings['isolation.level'] === 'read_committed' ? log.lastStable : log.high;
    // Apache Kafka's log is seen a little later than the consumer sees it.
    return Math.max(end, this.position ?? 0);
  }

  /** From the committed offset to the log's end, as Kafka's tools count it. Before a commit, from where the group begins. */
  get lag(): number {
    const startsAtEnd = this.settings?.['auto.offset.reset'] === 'latest';
    const from = this.committed ?? (startsAtEnd ? (this.begunAt ?? this.log.high) : 0);
    return Math.max(0, this.log.high - from);
  }

  /** The offsets that a living process is still at work on, or has queued. */
  inHand(by?: Process): number[] {
    return [...this.held].flatMap(([process, held]) => (by && by !== process ? [] : [...held.keys()]));
  }

  isInHand(offset: number): boolean {
    return [...this.held.values()].some((held) => held.has(offset));
  }

  /** A process that has lost the partition may go on for a while, which moves nothing. */
  readOn(process: Process, offset: number): void {
    if (this.members.hasAssignments && process !== this.owner) return;
    if (!this.reading) this.begunAt = offset;
    this.reading = { process, offset };
  }

  take(process: Process, { offset, message }: EventOf<'taken'>): void {
    this.readOn(process, offset);
    this.readOn(process, offset + 1);
    getOrAdd(this.held, process, () => new Map()).set(offset, message);
  }

  finish(process: Process, offset: number, handled: Handled): void {
    this.held.get(process)?.delete(offset);
    const wasBooked = this.handled[offset]?.handling.startsWith('booked');
    if (!wasBooked || handled.handling === 'bookedAgain') this.handled[offset] = handled;
  }

  /** It lets go of that message unbooked. Without a `handling`, the record is as if it had never been taken. */
  giveUp(process: Process, message: number, handling?: Handling): void {
    const held = this.held.get(process);
    const [offset] = [...(held ?? [])].find(([, one]) => one === message) ?? [];
    if (offset === undefined) return;
    held?.delete(offset);
    if (handling) this.finish(process, offset, { message, handling });
  }

  /** To be called when the group's members or owners have changed. */
  followMembers(): void {
    for (const process of this.held.keys()) if (!isAlive(process)) this.held.delete(process);
    const reader = this.reading?.process;
    if (!isAlive(reader) || (this.members.hasAssignments && reader !== this.owner)) this.reading = undefined;
  }

  truncate(offset: number): void {
    this.handled.splice(offset);
  }
}
