import type { EventBody } from '@/lib/core/events/types';
import type { RequestFacts } from '@/server/proxy/exchange';
import type { Clock } from '@/server/runtime/clock';

/** The Java client and librdkafka give up on a request by closing its connection. This finds that request. */
export class HangUps {
  private readonly awaited = new Map<number, { request: RequestFacts; sentAt: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly gaveUp: (request: RequestFacts, sentAt: number) => void,
  ) {}

  add(event: EventBody): void {
    if (event.type === 'request' && event.acks !== 0)
      this.awaited.set(event.request, { request: event, sentAt: this.clock.now() });
    else if (event.type === 'delivered' || event.type === 'dropped') this.awaited.delete(event.request);
    else if (event.type === 'connection-closed' && event.by === 'client') {
      const oldest = [...this.awaited.values()].find(
        ({ request }) => request.connection === event.connection,
      );
      if (oldest) this.gaveUp(oldest.request, oldest.sentAt);
    }
  }
}
