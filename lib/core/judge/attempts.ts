import { getOrAdd } from '@/lib/collections';
import type { EventOf, RunEvent, SentBatch } from '@/lib/core/events/types';
import type { ProducerSettings } from '@/lib/core/scenario/types';
import { range } from '@/lib/range';

export interface Attempt {
  batch: SentBatch;
  request: EventOf<'request'>;
  /** A success for it reached the client. */
  acknowledged: boolean;
}

/** One time that the application took up a unit. */
export interface UnitTry {
  begun: EventOf<'unit-begun'>;
  settings: ProducerSettings | undefined;
  /** By message: the latest attempt that carried it. */
  latest: Map<number, Attempt>;
}

/** The units and requests under way. It tells the client's own retries from what the application sends again. */
export class Attempts {
  /** The messages that the application has taken up more than once. */
  readonly resent = new Set<number>();
  private readonly settings = new Map<number, ProducerSettings>();
  private readonly units = new Map<number, UnitTry>();
  /** By producer: the units that it goes on with after a freeze, though their successor has told their outcome. */
  private readonly ofZombies = new Map<number, UnitTry[]>();
  /** By message: a send that has failed for one broker may still be retried on another. */
  private readonly failed = new Map<number, UnitTry>();
  private readonly requests = new Map<number, Attempt[]>();

  /** Call it after the readers have seen the event, so that they see the state before it. */
  add(event: RunEvent): void {
    if (event.type === 'producer-started') this.settings.set(event.producer, event.settings);
    if (event.type === 'unit-begun') {
      const unit: UnitTry = { begun: event, settings: this.settings.get(event.producer), latest: new Map() };
      for (const message of range(event.first, event.last)) {
        this.units.set(message, unit);
        if (event.again) this.resent.add(message);
      }
    }
    if (event.type === 'told') this.end(event);
    if (event.type === 'producer-frozen') {
      const unit = this.units.get(event.message);
      if (unit) getOrAdd(this.ofZombies, event.producer, () => []).push(unit);
    }
    if (event.type === 'request' && event.acks !== 0) this.begin(event);
    if (event.type === 'delivered') {
      for (const attempt of this.requests.get(event.request) ?? [])
        attempt.acknowledged = event.error === null;
    }
    if (event.type === 'delivered' || event.type === 'dropped') this.requests.delete(event.request);
  }

  settingsOf(producer: number): ProducerSettings | undefined {
    return this.settings.get(producer);
  }

  /** The unit under way that these messages belong to. An empty transaction has none. */
  unitOf([first]: number[]): UnitTry | undefined {
    return first === undefined ? undefined : this.units.get(first);
  }

  /** The attempt that this request's client now retries for `message`, if it does. */
  retried(request: EventOf<'request'>, message: number): Attempt | undefined {
    const previous = this.tryOf(request, message)?.latest.get(message);
    return previous?.request.producer === request.producer ? previous : undefined;
  }

  private tryOf({ producer }: EventOf<'request'>, message: number): UnitTry | undefined {
    const ofZombie = this.ofZombies
      .get(producer)
      ?.find(({ begun }) => begun.first <= message && message <= begun.last);
    return ofZombie ?? this.units.get(message) ?? this.failed.get(message);
  }

  private end({ first, last, outcome }: EventOf<'told'>): void {
    for (const message of range(first, last)) {
      const unit = this.units.get(message);
      if (unit && outcome === 'error') this.failed.set(message, unit);
      else this.failed.delete(message);
      this.units.delete(message);
    }
  }

  private begin(request: EventOf<'request'>): void {
    const attempts = request.batches.map((batch) => ({ batch, request, acknowledged: false }));
    this.requests.set(request.request, attempts);
    for (const attempt of attempts) {
      for (const message of attempt.batch.messages)
        this.tryOf(request, message)?.latest.set(message, attempt);
    }
  }
}
