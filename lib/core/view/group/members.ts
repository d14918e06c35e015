import { getOrAdd } from '@/lib/collections';
import type { RunEvent } from '@/lib/core/events/types';

/** `outside`: it runs, and is in no group. `absent`: no process has this place. */
export type Standing = 'outside' | 'joining' | 'assigned' | 'frozen' | 'absent';

/** One process of the consumer. Its successor is another, in the same place. */
export interface Process {
  consumer: number;
  member: number;
  life: 'running' | 'frozen' | 'crashed' | 'stopped';
  membership: 'outside' | 'joining' | 'assigned';
}

/** How a place stands from the event with this index until its next span. */
export interface Span {
  index: number;
  standing: Standing;
  partitions: number[];
}

export function isAlive(process: Process | undefined): boolean {
  return process?.life === 'running' || process?.life === 'frozen';
}

/**
 * Who is in the group, and who owns what. A dead or frozen member keeps its partitions until another is given
 * them, as it does with the coordinator.
 */
export class Members {
  /** By place, from 1. */
  readonly spans = new Map<number, Span[]>();
  readonly owners = new Map<number, Process>();
  /** Each with the index of the first assignment in it. With `group.protocol=consumer`, these are member epochs. */
  readonly generations: { index: number; generation: number }[] = [];
  private readonly processes = new Map<number, Process>();
  private readonly present = new Map<number, Process>();

  /** A recording of version 1 has none. */
  get hasAssignments(): boolean {
    return this.generations.length > 0;
  }

  of(consumer: number): Process | undefined {
    return this.processes.get(consumer);
  }

  add(event: RunEvent, index: number): void {
    if (event.type === 'consumer-started') {
      const { consumer, member } = event;
      const started: Process = { consumer, member, life: 'running', membership: 'outside' };
      this.processes.set(consumer, started);
      this.present.set(member, started);
    }
    if (event.type === 'member-assigned' && event.generation > (this.generations.at(-1)?.generation ?? -1))
      this.generations.push({ index, generation: event.generation });
    const process = 'consumer' in event ? this.of(event.consumer) : undefined;
    if (!process || !this.apply(event, process)) return;
    for (const one of this.present.values()) this.noteSpan(one, index);
  }

  partitionsOf(process: Process): number[] {
    const owned = [...this.owners].flatMap(([partition, owner]) => (owner === process ? partition : []));
    return owned.sort((a, b) => a - b);
  }

  /** Whether the event is one that can change a span. */
  private apply(event: RunEvent, process: Process): boolean {
    switch (event.type) {
      case 'consumer-started':
        break;
      case 'consumer-crashed':
        process.life = 'crashed';
        break;
      case 'consumer-frozen':
        process.life = 'frozen';
        break;
      case 'consumer-woke':
        process.life = 'running';
        break;
      case 'consumer-stopped':
        process.life = 'stopped';
        break;
      case 'member-joining':
        this.give(
          process,
          'joining',
          event.keeps.filter((partition) => this.owners.get(partition) === process),
        );
        break;
      case 'member-assigned':
        this.give(process, 'assigned', event.partitions);
        break;
      case 'member-refused':
        if (event.error !== 'REBALANCE_IN_PROGRESS') this.give(process, 'outside', []);
        break;
      case 'member-left':
      case 'consumer-gave-up':
        this.give(process, 'outside', []);
        break;
      case 'session-ended':
        // It may be the session of a client that this process has replaced since.
        if (process.life !== 'running') this.give(process, 'outside', []);
        break;
      default:
        return false;
    }
    return true;
  }

  private give(process: Process, membership: Process['membership'], partitions: number[]): void {
    process.membership = membership;
    for (const partition of this.partitionsOf(process)) this.owners.delete(partition);
    for (const partition of partitions) {
      const loser = this.owners.get(partition);
      this.owners.set(partition, process);
      if (loser && this.partitionsOf(loser).length === 0) loser.membership = 'outside';
    }
  }

  private noteSpan(process: Process, index: number): void {
    const spans = getOrAdd(this.spans, process.member, () => []);
    const standing = !isAlive(process) ? 'absent' : process.life === 'frozen' ? 'frozen' : process.membership;
    const partitions = standing === 'absent' ? [] : this.partitionsOf(process);
    const last = spans.at(-1);
    if (last?.standing !== standing || last.partitions.join() !== partitions.join())
      spans.push({ index, standing, partitions });
  }
}
