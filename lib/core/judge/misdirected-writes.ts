import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { range } from '@/lib/range';
import type { Attempts } from './attempts';

interface Write {
  broker: number;
  partition: number;
  /** All of its send, which fails as a whole. */
  messages: number[];
}

/** Finds the writes that a broker refused because it never led their partition. Stale metadata cannot explain those. */
export class MisdirectedWrites {
  /** By partition: every broker that has led it. */
  private readonly leaders = new Map<number, Set<number>>();
  private readonly underWay = new Map<number, Write>();
  private readonly refused: Write[] = [];

  constructor(private readonly attempts: Attempts) {}

  add(event: RunEvent): void {
    if (event.type === 'request') this.sawRequest(event);
    else if (event.type === 'leadership' && event.leader !== null)
      getOrAdd(this.leaders, event.partition, () => new Set()).add(event.leader);
    else if (event.type === 'answered') {
      const write = this.underWay.get(event.request);
      this.underWay.delete(event.request);
      if (write && event.error === 'NOT_LEADER_OR_FOLLOWER') this.refused.push(write);
    }
  }

  /** Asked anew, because a client can learn of a new leader before the run does. */
  get messages(): number[] {
    return this.refused.filter((write) => this.neverLed(write)).flatMap(({ messages }) => messages);
  }

  private neverLed({ broker, partition }: Omit<Write, 'messages'>): boolean {
    return this.leaders.get(partition)?.has(broker) === false;
  }

  private sawRequest({ request, broker, batches, messages }: EventOf<'request'>): void {
    const batch = batches.find(({ partition }) => this.neverLed({ broker, partition }));
    const send = batch && this.attempts.unitOf(messages)?.begun;
    if (send)
      this.underWay.set(request, {
        broker,
        partition: batch.partition,
        messages: range(send.first, send.last),
      });
  }
}
