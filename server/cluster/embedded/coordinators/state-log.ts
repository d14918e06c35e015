import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { Clock } from '@/server/runtime/clock';
import type { Partition, Replica } from '../replication/partition';
import type { Log } from '../storage/log';
import { Timers } from '../timers';

/** Changes that are stored together. Null deletes a key. */
export type Changes<Value> = [key: string, value: Value | null][];

const COMPACT_ABOVE_ENTRIES = 1000;

/** One broker's term as a coordinator: a map that it loads from its own replica of an internal topic. */
export class StateLog<Value> {
  /** All that the log holds, replicated or not. */
  readonly values = new Map<string, Value>();
  readonly epoch: number;
  /** They end with the term. */
  readonly timers: Timers;

  constructor(
    private readonly partition: Partition<Changes<Value>>,
    private readonly leader: Replica<Log<Changes<Value>>>,
    clock: Clock,
  ) {
    this.epoch = partition.leaderEpoch;
    this.timers = new Timers(clock);
    for (const { payload } of leader.log.entries) this.apply(payload);
  }

  get isOver(): boolean {
    return this.partition.leaderEpoch !== this.epoch || !this.partition.serving;
  }

  get isWritable(): boolean {
    return this.partition.isWritable;
  }

  get end(): number {
    return this.leader.log.end;
  }

  /** Writes with acks=all, and gives the error code that a coordinator's client gets. */
  async write(changes: Changes<Value>, timeoutMs: number): Promise<number> {
    if (this.isOver) return ERROR_CODES.NOT_COORDINATOR;
    if (!this.isWritable) return ERROR_CODES.COORDINATOR_NOT_AVAILABLE;
    this.apply(changes);
    this.partition.append(this.leader, changes, 1);
    this.compact();
    return this.replicated(timeoutMs);
  }

  async replicated(timeoutMs: number): Promise<number> {
    const code = await this.partition.acknowledged(this.leader, this.end, timeoutMs);
    if (this.isOver) return ERROR_CODES.NOT_COORDINATOR;
    return code === ERROR_CODES.NONE ? code : ERROR_CODES.COORDINATOR_NOT_AVAILABLE;
  }

  private apply(changes: Changes<Value>): void {
    for (const [key, value] of changes) {
      if (value === null) this.values.delete(key);
      else this.values.set(key, value);
    }
  }

  /** What all replicas hold can never be cut, so its history is of no further use. */
  private compact(): void {
    const { end, epoch } = this;
    const { replicas } = this.partition;
    if (this.leader.log.entries.length <= COMPACT_ABOVE_ENTRIES) return;
    if (replicas.some((replica) => replica !== this.leader && replica.fetched !== end)) return;
    const snapshot = { offset: 0, end, leaderEpoch: epoch, payload: [...this.values] };
    for (const { log } of replicas) {
      log.truncate(0);
      log.append(snapshot);
    }
  }
}
