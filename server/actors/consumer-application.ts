import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Emit } from '@/lib/events/types';
import type { ConsumerSettings } from '@/lib/scenario/types';
import { Crashed } from './client';
import { Consumer, type ConsumerWiring, type ConsumerWork, consumerNumberOf } from './consumer';
import type { ActorHooks } from './hooks';

const RESTART_BACKOFF_MS = 200;

export interface ConsumerApplicationOptions extends ConsumerWiring {
  settings: ConsumerSettings;
  hooks: ActorHooks;
  emit: Emit;
}

/** The bank's receiving side: one consumer at a time, and the ledger, which outlives it as a database would. */
export class ConsumerApplication {
  private readonly ledger = new Set<number>();
  private readonly deliveries: number[] = [];
  private readonly fetchOffsets = new Map<number, number>();
  private readonly progress = new EventEmitter();
  private current: Consumer | undefined;
  private over = false;

  constructor(private readonly options: ConsumerApplicationOptions) {}

  /** Keeps a consumer going, with a successor for each that dies, until `close` or `kill`. */
  async run(): Promise<void> {
    const { settings, emit } = this.options;
    for (let number = 1; !this.over; number++) {
      const state = { hitByFault: false, message: 0 };
      const consumer = new Consumer(number, settings, this.options, this.workOf(number, state));
      this.current = consumer;
      this.fetchOffsets.clear();
      emit({ type: 'consumer-started', consumer: number });
      await consumer.consume().catch(() => consumer.crash());
      if (this.over || state.hitByFault) continue;
      emit({ type: 'consumer-crashed', consumer: number, message: state.message });
      await sleep(RESTART_BACKOFF_MS);
    }
  }

  /** A Fetch seen on the wire. KafkaJS asks for an offset only once it has handled everything before it. */
  sawFetch(clientId: string | null, partition: number, offset: number): void {
    const consumer = consumerNumberOf(clientId);
    if (consumer !== this.current?.number || this.fetchOffsets.get(partition) === offset) return;
    this.fetchOffsets.set(partition, offset);
    this.options.emit({ type: 'consumer-position', consumer, partition, offset });
    this.progress.emit('moved');
  }

  async reach(ends: number[], signal: AbortSignal, onProgress: () => void): Promise<void> {
    this.progress.on('booked', onProgress);
    const isThere = (end: number, partition: number): boolean => this.fetchOffsets.get(partition) === end;
    while (!ends.every(isThere)) await once(this.progress, 'moved', { signal });
  }

  async close(): Promise<void> {
    this.over = true;
    await this.current?.leave();
  }

  kill(): void {
    this.over = true;
    this.current?.crash();
  }

  private workOf(consumer: number, state: { hitByFault: boolean; message: number }): ConsumerWork {
    const { settings, hooks, emit } = this.options;
    return {
      book: (record) => {
        state.message = record.message;
        const ignored = settings.deduplicate && this.ledger.has(record.message);
        if (!this.ledger.has(record.message)) this.progress.emit('booked');
        this.ledger.add(record.message);
        emit({ type: 'booked', consumer, ...record, ignored });
      },
      between: async ({ message, partition }) => {
        const attempt = (this.deliveries[message] ?? 0) + 1;
        this.deliveries[message] = attempt;
        const hit = await hooks.at({
          name: 'booking',
          messages: [message],
          attempt,
          partitionOf: () => partition,
        });
        if (hit?.interruption !== 'crash') return;
        state.hitByFault = true;
        emit({ type: 'consumer-crashed', consumer, message });
        this.current?.crash();
        throw new Crashed();
      },
      handled: ({ partition, offset }) =>
        emit({ type: 'consumer-position', consumer, partition, offset: offset + 1 }),
    };
  }
}
