import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { errorNameOf } from '@/server/clients/driver';
import { openProxy, type Participant, type RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import { sleep } from '@/server/runtime/clock';
import { instanceOf } from './client-id';
import { HangUps } from './hang-ups';
import { ProducerSlot } from './producer-slot';
import { identifyTransfer } from './transfer';
import { type DeliveryContext, UnitDelivery } from './unit-delivery';

/** The bank's sending side: it takes the transfers in order, and hands them to its producer unit by unit. */
export class BankProducer implements Participant {
  readonly transactionalIds: Set<string>;
  private readonly slot: ProducerSlot;
  private readonly context: DeliveryContext;
  private readonly unresolved = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private failure: { error: unknown } | undefined;

  private constructor(
    private readonly run: RunContext,
    readonly proxy: KafkaProxy,
    transactions: DeliveryContext['transactions'],
  ) {
    this.slot = new ProducerSlot(run, proxy);
    this.transactionalIds = this.slot.transactionalIds;
    this.context = { ...run, slot: this.slot, transactions, pause: (ms) => this.pause(ms) };
  }

  static async join(run: RunContext): Promise<BankProducer> {
    const transactions = new Map<number, number[]>();
    const hangUps = new HangUps(run.runtime.clock, (request, sentAt) => joined.slot.hungUp(request, sentAt));
    const proxy = await openProxy(run, {
      participant: 'producer',
      emit: (event) => {
        if (run.scenario.client !== 'kafkajs') hangUps.add(event);
        run.emit(event);
      },
      messages: {
        identify: ({ records }) => records.map(identifyTransfer),
        partitionOf: (_topic, partition) => partition,
        producerOf: ({ clientId }) => instanceOf(clientId),
        transactionOf: (producer) => transactions.get(producer) ?? [],
      },
      onRequest: run.faults.onRequest,
      latencyMs: () => run.settings.current.network.latencyMs,
    });
    const joined: BankProducer = new BankProducer(run, proxy, transactions);
    return joined;
  }

  /** Resolves once every unit has its outcome. */
  async start(): Promise<void> {
    const { scenario, stream, faults, signal } = this.run;
    const messages = stream ? LIMITS.recordedMessages : scenario.application.messages;
    await this.connect();
    for (let next = 1, units = 1; next <= messages; units++) {
      await faults.beforeUnit();
      signal.throwIfAborted();
      if (this.failure || (this.stopping.signal.aborted && next > 1)) break;
      const settings = this.run.settings.from(next);
      const { batchSize, transactionSize, awaitEachSend, intervalMs } = settings.application;
      const transactional = settings.producer['transactional.id'] !== null;
      const unit = range(next, Math.min(messages, next + (transactional ? transactionSize : batchSize) - 1));
      next += unit.length;

      if (this.slot.holdsOtherSettings(settings.producer)) await Promise.all(this.unresolved);
      const delivery = new UnitDelivery(unit, settings, this.context).deliver();
      if (awaitEachSend || transactional) await delivery;
      else await this.letOverlap(delivery);
      // With acks=0 a send never waits for anything, so the loop would starve the process and fill its memory.
      if (settings.producer.acks === 0 && units % LIMITS.unresolvedSends === 0)
        await this.slot.use(settings.producer, ({ producer }) => producer.takeTurn());
      if (next <= messages) await this.pause(intervalMs);
    }
    await Promise.all(this.unresolved);
    if (this.failure) throw this.failure.error;
  }

  /** No further unit begins, and the one under way hurries. */
  stop(): void {
    this.stopping.abort();
  }

  kill(instance: number): void {
    this.slot.crash(instance);
  }

  async settle(): Promise<void> {
    await this.slot.close();
    await this.proxy.drain();
  }

  close(): void {
    this.stop();
    this.slot.killAll();
  }

  /** Connects the first producer, so that a network on which nothing can be sent is told from a failed send. */
  private async connect(): Promise<void> {
    const { producer } = this.run.settings.from(1);
    await this.slot
      .use(producer, ({ connected }) => connected)
      .catch((error: unknown) => {
        const advice = 'request.timeout.ms may be shorter than a round trip';
        throw new NotJudgedError(`The producer could not connect (${errorNameOf(error)}); ${advice}.`);
      });
  }

  private async letOverlap(delivery: Promise<void>): Promise<void> {
    const tracked = delivery
      .catch((error: unknown) => {
        this.failure ??= { error };
      })
      .finally(() => this.unresolved.delete(tracked));
    this.unresolved.add(tracked);
    if (this.unresolved.size >= LIMITS.unresolvedSends) await Promise.race(this.unresolved);
    await this.run.runtime.network.nextTurn();
  }

  private async pause(ms: number): Promise<void> {
    if (ms > 0) await sleep(this.run.runtime.clock, ms, this.stopping.signal);
  }
}
