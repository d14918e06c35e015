import type { EventOf, Outcome } from '@/lib/core/events/types';
import type { Settings } from '@/lib/core/scenario/types';
import { Crashed, errorNameOf } from '@/server/clients/driver';
import type { FaultHooks, Interruption, ProducerMoment } from '@/server/participants/hooks';
import type { RunContext } from '@/server/participants/participant';
import type { Instance, ProducerSlot } from './producer-slot';
import { accountOf, transferRecord } from './transfer';

type Again = EventOf<'unit-begun'>['again'];
type Hit = Awaited<ReturnType<FaultHooks['at']>>;

export interface DeliveryContext extends RunContext {
  slot: ProducerSlot;
  /** The messages of each producer's latest transaction, since its EndTxn names none. */
  transactions: Map<number, number[]>;
  pause(ms: number): Promise<void>;
}

/** One producer's attempt at the unit. Once it has frozen, its successor owns the unit, and it is a zombie. */
interface Attempt {
  instance: Instance;
  number: number;
  zombie: boolean;
}

/** Sees one unit (a send, or a transaction) through to its last outcome, as `onError` and `source` say. */
export class UnitDelivery {
  private readonly span: { first: number; last: number };
  private attempts = 0;
  private mayRepeat: boolean;

  constructor(
    private readonly messages: number[],
    private readonly settings: Settings,
    private readonly context: DeliveryContext,
  ) {
    this.span = { first: messages[0] ?? 0, last: messages.at(-1) ?? 0 };
    this.mayRepeat = settings.application.onError !== 'skip';
  }

  async deliver(firstAgain?: Again): Promise<void> {
    const { slot, faults, signal } = this.context;
    let again = firstAgain;
    do {
      if (again) await faults.beforeUnit();
      signal.throwIfAborted();
      again = await slot.use(this.settings.producer, (instance) => this.attempt(instance, again));
    } while (again);
  }

  /** Gives the reason for another attempt, if there is one. */
  private async attempt(instance: Instance, again: Again): Promise<Again> {
    const { emit, signal, transactions } = this.context;
    const attempt: Attempt = { instance, number: ++this.attempts, zombie: false };
    const { number: producer, transactionalId } = instance;
    try {
      if (transactionalId) transactions.set(producer, this.messages);
      emit({ type: 'unit-begun', producer, ...this.span, transactional: transactionalId !== null, again });
      await instance.connected;
      const outcome = await (transactionalId
        ? this.transact(attempt, transactionalId)
        : this.sendPlain(attempt));
      if (outcome === 'success') await this.passMoment('after-success', this.messages, attempt);
      this.report(attempt, outcome);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      return this.recover(attempt, error);
    }
  }

  private recover(attempt: Attempt, error: unknown): Again {
    const { onError, source } = this.settings.application;
    if (error instanceof Crashed && !attempt.zombie) {
      if (source === 'outbox') return 'crash';
      this.report(attempt, 'forgotten');
      return undefined;
    }
    this.report(attempt, 'error', errorNameOf(error));
    if (attempt.zombie || !this.mayRepeat || onError === 'skip') return undefined;
    this.mayRepeat = false;
    if (onError === 'restart') this.context.slot.replace(attempt.instance, 'restart');
    return onError;
  }

  private report({ instance, zombie }: Attempt, outcome: Outcome, error?: string): void {
    const about = { producer: instance.number, ...this.span, ...(error && { error }) };
    this.context.emit(zombie ? { type: 'zombie-ended', ...about } : { type: 'told', ...about, outcome });
  }

  private async sendPlain(attempt: Attempt): Promise<Outcome> {
    await this.send(this.messages, attempt);
    return 'success';
  }

  private async transact(attempt: Attempt, transactionalId: string): Promise<Outcome> {
    const { instance } = attempt;
    const { batchSize, intervalMs } = this.settings.application;
    await this.context.session.awaitMarkers(transactionalId);
    await instance.producer.begin();
    try {
      for (let at = 0; at < this.messages.length; at += batchSize) {
        if (at > 0) await this.context.pause(intervalMs);
        await this.send(this.messages.slice(at, at + batchSize), attempt);
      }
      if ((await this.passMoment('before-commit', this.messages, attempt)) === 'abort') {
        await this.abort(instance);
        return 'aborted';
      }
      await instance.producer.commit();
      return 'success';
    } catch (error) {
      await this.abort(instance);
      throw error;
    }
  }

  /** A producer that cannot abort is of no more use. KafkaJS's cannot, once a commit has failed. */
  private async abort(instance: Instance): Promise<void> {
    await instance.producer.abort().catch(() => this.context.slot.replace(instance, 'failed-abort'));
  }

  private async send(messages: number[], attempt: Attempt): Promise<void> {
    await this.passMoment('before-send', messages, attempt);
    const records = messages.map((message) => transferRecord(message, this.settings.application.keys));
    await attempt.instance.producer.send(this.context.session.names.input, records);
  }

  private async passMoment(
    name: ProducerMoment['name'],
    messages: number[],
    attempt: Attempt,
  ): Promise<Interruption | undefined> {
    const { instance } = attempt;
    const overlaps =
      name === 'before-send' && !this.settings.application.awaitEachSend && !instance.transactionalId;
    if (!overlaps && this.context.faults.size === 0) return undefined;
    const meet = (): Promise<Hit> => this.meetFaults(name, messages, attempt);
    // A fault can keep a send waiting for seconds, and those behind it must not pass it meanwhile.
    const hit = await (overlaps ? instance.inLine(() => instance.producer.takeTurn().then(meet)) : meet());
    if (hit?.interruption === 'crash') {
      this.context.slot.crash(instance.number);
      throw new Crashed();
    }
    if (hit?.interruption === 'freeze') await this.freeze(attempt, hit.message);
    return hit?.interruption;
  }

  private async meetFaults(name: ProducerMoment['name'], messages: number[], attempt: Attempt): Promise<Hit> {
    const { instance } = attempt;
    if (attempt.zombie || instance.client.isDead) return undefined;
    const { faults, scenario } = this.context;
    const partitionOf = (message: number): Promise<number> => {
      const key = accountOf(message, this.settings.application.keys);
      return instance.producer.partitionOf(key, messages.indexOf(message), scenario.topic.partitions);
    };
    return faults.at({ name, messages, attempt: attempt.number, partitionOf });
  }

  private async freeze(attempt: Attempt, message: number): Promise<void> {
    const { emit, slot } = this.context;
    const producer = attempt.instance.number;
    attempt.zombie = true;
    emit({ type: 'producer-frozen', producer, message });
    slot.replace(attempt.instance, 'zombie');
    const succeed = (): Promise<void> => this.deliver('zombie');
    await (attempt.instance.client.whileFrozen?.(succeed) ?? succeed());
    emit({ type: 'producer-woke', producer });
  }
}
