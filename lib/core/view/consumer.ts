import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { TRANSFER_EUR } from '@/lib/money';

/** Where the consumer group stands, and what its ledger holds. */
export class ConsumerView {
  balanceEur = 0;
  /** By partition of the input topic: the next offset to read. A crash forgets it. */
  readonly positions = new Map<number, number>();
  /** By partition: where a successor would begin. */
  readonly committed = new Map<number, number>();
  private readonly firstBookings = new Map<number, RunEvent>();

  add(event: RunEvent): void {
    if (event.type === 'consumer-position') this.positions.set(event.partition, event.offset);
    else if (event.type === 'group-offset') this.committed.set(event.partition, event.offset);
    else if (event.type === 'consumer-crashed') this.positions.clear();
    else if (event.type === 'booked' && !event.ignored) {
      this.balanceEur += TRANSFER_EUR;
      if (!this.firstBookings.has(event.message)) this.firstBookings.set(event.message, event);
    }
  }

  isExtraBooking(event: EventOf<'booked'>): boolean {
    return !event.ignored && this.firstBookings.get(event.message) !== event;
  }
}
