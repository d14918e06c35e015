import type { GroupTimes } from '@/lib/core/clients/group';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { type Client, type Consumer, Crashed, errorNameOf } from '@/server/clients/driver';
import type { GroupWatch } from '@/server/participants/group/group-watch';
import type { Membership } from '@/server/participants/group/membership';
import type { MemberHooks, MemberMomentName } from '@/server/participants/hooks';
import type { RunContext } from '@/server/participants/participant';
import type { Changes } from '@/server/runtime/changes';
import { sleep } from '@/server/runtime/clock';
import { Booking, type BookingOutcome, type Clients } from './booking';
import { clientIdOf } from './client-id';
import type { Delivered, Ledger } from './ledger';
import { consumerOptionsOf, memberNameOf, producerOptionsOf } from './member-clients';
import { MESSAGE_HEADER } from './transfer';

/** Before a booking is tried again, and before a member goes on after a refused commit. */
const BACKOFF_MS = 100;
const RESTART_BACKOFF_MS = { first: 200, most: 3200 };

/** What a member needs of its group. */
export interface MemberContext {
  run: RunContext;
  settings: ConsumerSettings;
  times: GroupTimes;
  ledger: Ledger;
  watch: GroupWatch;
  changes: Changes;
  ports: number[];
  /** Until the group has formed, its members fetch nothing. */
  isHeld(): boolean;
  addMember(): Promise<void>;
  /** Resolves once another member owns that record's partition, and has caught up. */
  takenOver(frozen: Member, record: Delivered): Promise<void>;
  /** This client will never speak to the group again. */
  lost(membership: Membership): void;
}

/** One process of the bank's receiving side. A client that gives up is replaced within it. */
export class Member {
  /** That of its present client. */
  membership!: Membership;
  end: 'crashed' | 'stopped' | undefined;
  /** Set once it is asked to shut down. */
  stopping: { successorAfterMs?: number } | undefined;
  /** Frozen until another has taken over. */
  isAbsent = false;
  /** By partition: the offset after the last record that it has finished. */
  readonly finished = new Map<number, number>();
  private readonly booking: Booking;
  private readonly dying = new AbortController();
  private current: { client: Client; consumer: Consumer } | undefined;
  private clientCount = 0;
  private earlierStints = 0;
  private frozen: Promise<void> | undefined;
  private isHandling = false;

  constructor(
    readonly instance: number,
    readonly place: number,
    private readonly group: MemberContext,
  ) {
    const { run, settings, changes } = group;
    this.booking = new Booking({
      settings,
      names: run.session.names,
      proceed: () => this.proceed(),
      arrive: async (record) => void (await this.pass('taken', record)),
      book: (record) => this.book(record),
      between: (record) => this.passHalfWay(record),
      finished: ({ partition, offset }) => {
        this.finished.set(partition, offset + 1);
        changes.notify();
      },
      refused: (record, error) => this.noteRefusal(record, error),
      awaitMarkers: () => this.awaitMarkers(),
      changed: changes.notify,
      fail: run.fail,
    });
  }

  get isIdle(): boolean {
    return !this.isHandling && !this.frozen && !this.stopping && this.booking.backlog === 0;
  }

  /** Resolves once it has crashed or shut down. */
  async live(): Promise<void> {
    const { run, changes } = this.group;
    run.emit({ type: 'consumer-started', consumer: this.instance, member: this.place });
    for (let backoffMs = RESTART_BACKOFF_MS.first; !this.end; ) {
      try {
        await this.consume();
      } catch (error) {
        if (this.end) return;
        run.emit({ type: 'consumer-gave-up', consumer: this.instance, error: errorNameOf(error) });
        this.dropClient();
        const wasTurnedAway = this.membership.generation < 0 && this.membership.lastRefusal;
        backoffMs = wasTurnedAway
          ? Math.min(2 * backoffMs, RESTART_BACKOFF_MS.most)
          : RESTART_BACKOFF_MS.first;
        await sleep(run.runtime.clock, backoffMs, this.dying.signal);
        await changes.until(() => this.booking.backlog === 0 && !this.frozen);
      }
    }
  }

  resume(): void {
    this.current?.consumer.resume().catch(() => undefined);
  }

  /** It finishes the records that it has taken, and leaves. */
  shutDown(why: { message?: number; successorAfterMs?: number } = {}): void {
    if (this.stopping || this.end) return;
    const { successorAfterMs, ...at } = why;
    this.stopping = { successorAfterMs };
    this.group.run.emit({ type: 'consumer-stopping', consumer: this.instance, ...at });
    this.current?.consumer.stopPolling();
  }

  crash(message: number): void {
    if (this.end) return;
    this.group.run.emit({ type: 'consumer-crashed', consumer: this.instance, message });
    this.fallSilent();
    this.dropClient();
  }

  fallSilent(): void {
    this.end ??= 'crashed';
    this.dying.abort(new Crashed());
    this.current?.client.kill();
    this.group.changes.notify();
  }

  private dropClient(): void {
    this.current?.client.kill();
    this.membership.isDead = true;
    this.group.lost(this.membership);
  }

  /** Consumes with a new client. Rejects if that dies or gives up. */
  private async consume(): Promise<void> {
    const { booking, group } = this;
    const { client, ...clients } = this.openClient();
    const { consumer, producer } = clients;
    if (group.settings.output || group.settings.onError === 'dead-letter') await producer.connect();
    await booking.finishWrites(producer);
    await this.awaitMarkers();
    if (!this.stopping) {
      await consumer.join({ paused: group.isHeld(), startAt: booking.resumeAt });
      await this.keepPolling(clients);
      await group.changes.until(() => booking.backlog === 0);
      await this.proceed();
      await consumer.leave();
    }
    await client.close();
    this.dying.signal.throwIfAborted();
    this.end = 'stopped';
    group.run.emit({ type: 'consumer-stopped', consumer: this.instance });
    this.membership.isDead = true;
    // A static member leaves without a word.
    group.run.faults.allow(group.times['session.timeout.ms']);
  }

  private openClient(): Clients & { client: Client } {
    const { run, settings, watch, ports } = this.group;
    if (this.current) this.earlierStints += 1 + this.membership.failovers;
    const clientId = clientIdOf('consumer', this.instance, ++this.clientCount);
    const client = run.driver({ clientId, ports, network: run.runtime.network }, { fail: run.fail });
    const consumer = client.consumer(consumerOptionsOf(run, settings, this.place));
    this.current = { client, consumer };
    this.membership = watch.expect(clientId, this.instance, () => consumer.drained());
    this.booking.beginPoll();
    return { client, consumer, producer: client.producer(producerOptionsOf(run, settings, this.place)) };
  }

  private async keepPolling(clients: Clients): Promise<void> {
    const { booking, instance: consumer, membership } = this;
    const { run, ledger, changes, times } = this.group;
    const { clock } = run.runtime;
    let lastPoll = { at: 0, generation: -1 };
    for (let polled = await clients.consumer.poll(); polled; polled = await clients.consumer.poll()) {
      const { offset, isFirst, isLast, ...content } = polled;
      const record = {
        message: Number(content.headers?.[MESSAGE_HEADER]),
        partition: content.partition,
        offset,
      };
      this.isHandling = true;
      try {
        await this.proceed();
        if (isFirst) {
          lastPoll = { at: clock.elapsed(), generation: membership.generation };
          booking.beginPoll();
        }
        membership.took(record.partition, offset, record.message);
        ledger.noteTaken(consumer, record);
        await booking.handle({ record, content, clients, stint: this.earlierStints + membership.failovers });
        run.emit({ type: 'consumer-position', consumer, partition: record.partition, offset: offset + 1 });
        if (isLast) await booking.endPoll();
        if (booking.backlog >= LIMITS.workerQueue)
          await changes.until(() => booking.backlog < LIMITS.workerQueue);
        // A static member that is late says nothing on the wire.
        if (clock.elapsed() - lastPoll.at >= Number(times['max.poll.interval.ms'])) membership.doubt();
      } finally {
        this.isHandling = false;
        changes.notify();
      }
    }
    // KafkaJS breaks a batch off for a rebalance, and that one is over.
    if (lastPoll.generation === membership.generation) await booking.endPoll();
  }

  private async awaitMarkers(): Promise<void> {
    const { run, settings } = this.group;
    if (settings.commit === 'transaction') await run.session.awaitMarkers(memberNameOf(run, this.place));
  }

  private async book(record: Delivered): Promise<BookingOutcome> {
    const { run, settings, ledger } = this.group;
    const about = { consumer: this.instance, message: record.message };
    for (let attempt = 1; ; attempt++) {
      let ms = ledger.bookingMs;
      const takeTime = (slowMs: number): void => {
        ms = slowMs;
      };
      const fails = (await this.pass('booking', record, takeTime)) === 'fail';
      if (ms > 0) {
        run.emit({ type: 'booking-begun', ...about, ms });
        await this.wait(ms);
      }
      this.dying.signal.throwIfAborted();
      if (!fails) {
        ledger.book(this.instance, record);
        return 'booked';
      }
      const next = attempt < settings.attempts ? 'retry' : settings.onError;
      run.emit({ type: 'booking-failed', ...about, attempt, next });
      if (next !== 'retry') return next;
      await this.wait(BACKOFF_MS);
    }
  }

  private async passHalfWay(record: Delivered): Promise<void> {
    if ((await this.pass('half-done', record)) === 'crash') this.crash(record.message);
    await this.proceed();
  }

  private async pass(
    name: MemberMomentName,
    record: Delivered,
    takeTime: MemberHooks['takeTime'] = () => undefined,
  ): ReturnType<Ledger['pass']> {
    await this.proceed();
    const interruption = await this.group.ledger.pass(name, record, {
      takeTime,
      freeze: (ms) => this.freeze(record, ms),
      addMember: () => this.group.addMember(),
      shutDown: (successorAfterMs) => this.shutDown({ message: record.message, successorAfterMs }),
    });
    if (!interruption) await this.proceed();
    return interruption;
  }

  private async noteRefusal({ message }: Delivered, error: string): Promise<void> {
    await this.proceed();
    this.group.run.emit({ type: 'commit-thrown', consumer: this.instance, message, error });
    await sleep(this.group.run.runtime.clock, BACKOFF_MS, this.dying.signal);
    this.membership.doubt();
  }

  private async freeze(record: Delivered, ms: number | undefined): Promise<void> {
    while (this.frozen) await this.frozen;
    const { run, changes } = this.group;
    const standStill = async (): Promise<void> => {
      if (this.end) return;
      run.emit({ type: 'consumer-frozen', consumer: this.instance, message: record.message });
      this.isAbsent = ms === undefined;
      await (ms === undefined ? this.group.takenOver(this, record) : run.faults.wait(ms, this.dying.signal));
      this.isAbsent = false;
      this.membership.doubt();
      if (!this.end) run.emit({ type: 'consumer-woke', consumer: this.instance });
    };
    this.frozen = this.current?.consumer.whileFrozen(standStill).finally(() => {
      this.frozen = undefined;
      changes.notify();
    });
    await this.frozen;
  }

  private async wait(ms: number): Promise<void> {
    await this.group.run.faults.wait(ms, this.dying.signal);
    await this.proceed();
  }

  private async proceed(): Promise<void> {
    while (this.frozen) await this.frozen;
    this.dying.signal.throwIfAborted();
  }
}
