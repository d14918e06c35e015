import type { EventOf, RunEvent } from '@/lib/core/events/types';
import { TRANSFER_EUR } from '@/lib/money';

/** What the consumer's ledger holds. */
export class ConsumerView {
  balanceEur = 0;
  private readonly firstBookings = new Map<number, RunEvent>();

  add(event: RunEvent): void {
    if (event.type !== 'booked' || event.ignored) return;
    this.balanceEur += TRANSFER_EUR;
    if (!this.firstBookings.has(event.message)) this.firstBookings.set(event.message, event);
  }

  isExtraBooking(event: EventOf<'booked'>): boolean {
    return !event.ignored && this.firstBookings.get(event.message) !== event;
  }
}
