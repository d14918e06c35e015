import type { CommandEnd, EventOf, RunEvent } from '@/lib/core/events/types';
import type { Expectation } from '@/lib/core/scenario/types';
import type { Untested, Warning } from './types';
import { warningAbout, warningOn } from './warnings';

export function commandEndText({ status, signal }: CommandEnd): string {
  return signal ?? `status ${status}`;
}

/** What a run of the user's own client shows besides requests and logs. */
export class OwnClientFacts {
  /** By the run's number for each. */
  readonly partitions: EventOf<'partition-adopted'>[] = [];
  private readonly refusals: EventOf<'refused'>[] = [];
  private ended: EventOf<'command-ended'> | undefined;
  private identified: Record<'equal' | 'assumed' | 'doubtful', number[]> = {
    equal: [],
    assumed: [],
    doubtful: [],
  };

  add(event: RunEvent): void {
    if (event.type === 'partition-adopted') this.partitions[event.partition] = event;
    else if (event.type === 'refused') this.refusals.push(event);
    else if (event.type === 'command-ended') this.ended = event;
    else if (event.type === 'identified') this.identified = event;
  }

  get command(): CommandEnd | null {
    return this.ended ? { status: this.ended.status, signal: this.ended.signal } : null;
  }

  get notTested(): Untested[] {
    const { equal, assumed, doubtful } = this.identified;
    return [
      'accepted',
      ...(equal.length + doubtful.length > 0 ? (['identity'] as const) : []),
      ...(assumed.length > 0 ? (['retry'] as const) : []),
    ];
  }

  warnings({ command: allowed }: Expectation, faultFired: boolean): Warning[] {
    const { ended, identified } = this;
    const failed =
      ended && !ended.stopped && allowed !== 'any' && ended.status !== 0 && ended.status !== allowed;
    return [
      ...(failed ? [warningAbout('command-failed', `${commandEndText(ended)}.`)] : []),
      ...(faultFired && identified.doubtful.length > 0
        ? warningOn('retry-or-new-record', identified.doubtful)
        : warningOn('equal-records', identified.equal)),
      ...this.refusals.map(({ what, detail }) => warningAbout(`${what}-refused`, detail)),
    ];
  }
}
