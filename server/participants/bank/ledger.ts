import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Position } from '@/server/clients/driver';
import type { Interruption, MemberHooks, MemberMomentName } from '@/server/participants/hooks';
import type { RunContext } from '@/server/participants/participant';

export interface Delivered extends Position {
  message: number;
}

/** Read so often more, with no fault in between, a message shows that the group will never get past it. */
const FRUITLESS_READS = 3;

/** What outlives each member, as a database would: the bookings, and how often each transfer has come. */
export class Ledger {
  bookingMs: number;
  onProgress: () => void = () => undefined;
  private readonly booked = new Set<number>();
  private readonly passes: Record<MemberMomentName, number[]> = { taken: [], booking: [], 'half-done': [] };
  /** How often each record was read since the last fault. */
  private reads = { firings: 0, counts: new Map<string, number>() };

  constructor(
    private readonly run: RunContext,
    private readonly settings: ConsumerSettings,
  ) {
    this.bookingMs = settings.bookingMs;
  }

  noteTaken(consumer: number, record: Delivered): void {
    const { emit, faults } = this.run;
    emit({ type: 'taken', consumer, ...record });
    if (!this.passes.taken[record.message]) this.onProgress();
    if (this.bookingMs === 0) return;
    if (this.reads.firings !== faults.firings) this.reads = { firings: faults.firings, counts: new Map() };
    const place = `${record.partition}:${record.offset}`;
    const earlier = this.reads.counts.get(place) ?? 0;
    this.reads.counts.set(place, earlier + 1);
    if (earlier < FRUITLESS_READS) return;
    this.bookingMs = 0;
    emit({ type: 'consumer-stuck', consumer, message: record.message });
  }

  book(consumer: number, record: Delivered): void {
    const known = this.booked.has(record.message);
    if (!known) this.onProgress();
    this.booked.add(record.message);
    this.run.emit({ type: 'booked', consumer, ...record, ignored: this.settings.deduplicate && known });
  }

  /** Lets the faults in that are planned for this moment. */
  async pass(
    name: MemberMomentName,
    { message, partition }: Delivered,
    member: MemberHooks,
  ): Promise<Interruption | undefined> {
    const attempt = (this.passes[name][message] ?? 0) + 1;
    this.passes[name][message] = attempt;
    if (attempt > LIMITS.attemptsPerMessage) this.run.fail(NotJudgedError.afterAllAttempts(message));
    const partitionOf = async (): Promise<number> => partition;
    return (await this.run.faults.at({ name, messages: [message], attempt, partitionOf, member }))
      ?.interruption;
  }
}
