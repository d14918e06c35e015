import type { Clock } from '@/server/runtime/clock';
import type { Partition } from '../replication/partition';
import { type Changes, StateLog } from './state-log';

/** Keeps a coordinator on whichever broker leads its internal partition. Each new one knows only its own log. */
export class Seat<Value, Coordinator> {
  private term: { log: StateLog<Value>; coordinator: Coordinator } | null = null;

  constructor(
    readonly partition: Partition<Changes<Value>>,
    private readonly clock: Clock,
    private readonly appoint: (log: StateLog<Value>) => Coordinator,
    private readonly dismiss?: (coordinator: Coordinator) => void,
  ) {
    partition.observers.push({ settled: () => this.followLeader() });
    this.followLeader();
  }

  get current(): Coordinator | undefined {
    return this.term?.coordinator;
  }

  on(broker: number): Coordinator | undefined {
    return this.partition.serving?.broker === broker ? this.current : undefined;
  }

  private followLeader(): void {
    if (this.term?.log.isOver) {
      this.term.log.timers.stop();
      this.dismiss?.(this.term.coordinator);
      this.term = null;
    }
    const leader = this.partition.serving;
    if (this.term || !leader) return;
    const log = new StateLog(this.partition, leader, this.clock);
    this.term = { log, coordinator: this.appoint(log) };
  }
}
