import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent } from '@/lib/core/events/types';

/** What can be seen of a service's work: what it was delivered, and what `--booked` printed. */
export class Observed {
  private readonly instances = new Map<number, number | undefined>();
  /** By message: the consumers that it was delivered to. */
  private readonly receivers = new Map<number, Set<number>>();
  private readonly effects = new Map<number, number>();
  private readonly repeats = new Map<RunEvent, number[]>();

  get hasConsumer(): boolean {
    return this.instances.size > 0 || this.receivers.size > 0;
  }

  add(event: RunEvent): void {
    if (event.type === 'consumer-started') this.instances.set(event.consumer, event.instance);
    else if (event.type === 'fetched') this.noteRepeats(event, (message) => this.deliver(message, event));
    else if (event.type === 'ledger-read') {
      for (const message of event.gone) this.effects.set(message, this.effectsOf(message) - 1);
      this.noteRepeats(event, (message) => this.book(message));
    }
  }

  wasDelivered(message: number): boolean {
    return this.receivers.has(message);
  }

  effectsOf(message: number): number {
    return this.effects.get(message) ?? 0;
  }

  /** Those of its messages that had been delivered, or booked, before. */
  repeatsIn(event: EventOf<'fetched' | 'ledger-read'>): number[] {
    return this.repeats.get(event) ?? [];
  }

  private noteRepeats(
    event: EventOf<'fetched' | 'ledger-read'>,
    isRepeat: (message: number) => boolean,
  ): void {
    const repeated = event.messages.filter((message) => message > 0 && isRepeat(message));
    if (repeated.length > 0) this.repeats.set(event, [...new Set(repeated)]);
  }

  private book(message: number): boolean {
    this.effects.set(message, this.effectsOf(message) + 1);
    return this.effectsOf(message) > 1;
  }

  /** Another consumer of the same instance may be of another group, which has every right to the message. */
  private deliver(message: number, { consumer }: EventOf<'fetched'>): boolean {
    const receivers = getOrAdd(this.receivers, message, () => new Set<number>());
    const isRepeat = [...receivers].some(
      (earlier) => earlier === consumer || this.instances.get(earlier) !== this.instances.get(consumer),
    );
    receivers.add(consumer);
    return isRepeat;
  }
}
