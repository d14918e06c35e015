import { EventEmitter, once } from 'node:events';
import { CONNECT_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ConsumerSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { type Client, type Consumer, Crashed } from '@/server/clients/driver';
import { openProxy, type Participant, type RunContext } from '@/server/participants/participant';
import type { KafkaProxy } from '@/server/proxy/proxy';
import { sleep } from '@/server/runtime/clock';
import { Booking, type Delivered } from './booking';
import { clientIdOf, instanceOf } from './client-id';
import { endSession } from './end-session';
import { MESSAGE_HEADER } from './transfer';

const RESTART_BACKOFF_MS = 200;
/**
 * Leaving the group and finding a new leader both wait for the poll under way, so a real one is short. A simulated
 * wait costs nothing, but each poll does; it has Kafka's default.
 */
const FETCH_WAIT_MS = { real: 50, simulated: 500 };

/** The bank's receiving side: one consumer at a time, and the ledger, which outlives it as a database would. */
export class BankConsumer implements Participant {
  readonly transactionalIds: string[];
  private readonly ledger = new Set<number>();
  private readonly deliveries: number[] = [];
  /** For each partition: the offset of the latest Fetch, and that offset once all before it is handled. */
  private readonly asked = new Map<number, number>();
  private readonly reached = new Map<number, number>();
  private readonly progress = new EventEmitter();
  private current: { client: Client; consumer: Consumer } | undefined;
  /** The number of the running process. A crash ends it; a client that gives up is replaced within it. */
  private instance = 0;
  private crashed = false;
  private over = false;

  private constructor(
    private readonly run: RunContext,
    private readonly settings: ConsumerSettings,
    readonly proxy: KafkaProxy,
  ) {
    this.transactionalIds = settings.commit === 'transaction' ? [`acklab-${run.runId}-consumer`] : [];
  }

  /** Its proxy breaks and delays nothing; it only shows how far the consumer has read. */
  static async join(run: RunContext, settings: ConsumerSettings): Promise<BankConsumer> {
    const proxy = await openProxy(run, {
      participant: 'consumer',
      fetching: (clientId, partition, offset) =>
        void joined.sawFetch(instanceOf(clientId), partition, offset),
    });
    const joined: BankConsumer = new BankConsumer(run, settings, proxy);
    return joined;
  }

  async start(): Promise<void> {
    if (this.settings.start === 'live') this.keepConsuming().catch(this.run.fail);
  }

  async settle(progressed: () => void): Promise<void> {
    const { scenario, logEnd, signal, fail } = this.run;
    if (this.settings.start !== 'live') this.keepConsuming().catch(fail);
    this.progress.on('booked', progressed);
    const partitions = range(0, scenario.topic.partitions - 1);
    while (!partitions.every((partition) => this.reached.get(partition) === logEnd(partition)))
      await once(this.progress, 'moved', { signal });
    this.over = true;
    await this.current?.consumer.leave();
    await this.current?.client.close();
    await this.proxy.drain();
  }

  close(): void {
    this.over = true;
    this.current?.client.kill();
  }

  /** Once a client has asked for an offset and has nothing left in hand, everything before it is handled. */
  private async sawFetch(instance: number, partition: number, offset: number): Promise<void> {
    const { current } = this;
    if (instance !== this.instance || this.asked.get(partition) === offset) return;
    this.asked.set(partition, offset);
    this.reached.delete(partition);
    await current?.consumer.drained();
    if (current !== this.current || this.asked.get(partition) !== offset) return;
    this.reached.set(partition, offset);
    this.run.emit({ type: 'consumer-position', consumer: instance, partition, offset });
    this.progress.emit('moved');
  }

  private async keepConsuming(): Promise<void> {
    while (!this.over) {
      this.run.emit({ type: 'consumer-started', consumer: ++this.instance });
      const booking = new Booking({
        settings: this.settings,
        names: this.run.session.names,
        book: (record) => this.book(record),
        between: (record) => this.passMoment(record),
        awaitMarkers: () => this.awaitMarkers(),
      });
      for (this.crashed = false; !this.over && !this.crashed; ) {
        // After an error the client would repeat the record with a producer that may be of no more use.
        await this.consume(booking).catch(() => this.over || this.current?.client.kill());
        const memberId = this.current?.consumer.memberId;
        if (!this.over && memberId) await endSession(this.run.session, memberId);
        if (!this.over && !this.crashed) await sleep(this.run.runtime.clock, RESTART_BACKOFF_MS);
      }
    }
  }

  /** Consumes with a new client until that dies or gives up, and then rejects. */
  private async consume(booking: Booking): Promise<never> {
    const { settings, instance } = this;
    const { driver, runtime, session, emit, fail } = this.run;
    const clientId = clientIdOf('consumer', instance);
    const client = driver({ clientId, ports: this.proxy.ports, network: runtime.network }, { fail });
    const consumer = client.consumer({
      topic: session.names.input,
      startAt: booking.resumeAt,
      'group.id': session.names.group,
      'isolation.level': settings['isolation.level'],
      'enable.auto.commit': settings.commit === 'auto',
      'fetch.max.wait.ms': FETCH_WAIT_MS[runtime.kind],
    });
    const producer = client.producer({
      acks: 'all',
      'enable.idempotence': true,
      // As in Java, where only a deadline ends them. A new producer could store the output a second time.
      retries: LIMITS.attemptsPerMessage,
      'retry.backoff.ms': CONNECT_BACKOFF_MS,
      'transactional.id': this.transactionalIds[0],
    });
    this.current = { client, consumer };
    this.asked.clear();
    this.reached.clear();
    if (settings.output) await producer.connect();
    await this.awaitMarkers();
    await consumer.join();
    for (;;) {
      const { offset, ...content } = await consumer.poll();
      const { partition, headers } = content;
      const message = Number(headers?.[MESSAGE_HEADER]);
      await booking.handle({ message, partition, offset }, content, consumer, producer);
      emit({ type: 'consumer-position', consumer: instance, partition, offset: offset + 1 });
    }
  }

  private async awaitMarkers(): Promise<void> {
    for (const id of this.transactionalIds) await this.run.session.awaitMarkers(id);
  }

  private book(record: Delivered): void {
    const known = this.ledger.has(record.message);
    if (!known) this.progress.emit('booked');
    this.ledger.add(record.message);
    const ignored = this.settings.deduplicate && known;
    this.run.emit({ type: 'booked', consumer: this.instance, ...record, ignored });
  }

  private async passMoment({ message, partition }: Delivered): Promise<void> {
    const attempt = (this.deliveries[message] ?? 0) + 1;
    this.deliveries[message] = attempt;
    const partitionOf = async (): Promise<number> => partition;
    const hit = await this.run.faults.at({ name: 'booking', messages: [message], attempt, partitionOf });
    if (hit?.interruption !== 'crash') return;
    this.crashed = true;
    this.run.emit({ type: 'consumer-crashed', consumer: this.instance, message });
    this.current?.client.kill();
    throw new Crashed();
  }
}
