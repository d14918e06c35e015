import type {
  AdoptedRole,
  CommandEnd,
  EventOf,
  GroupSum,
  RunEvent,
  ServiceParts,
} from '@/lib/core/events/types';
import type { Expectation } from '@/lib/core/scenario/types';
import type { Untested, Warning } from './types';
import { warningAbout, warningOn } from './warnings';

export function commandEndText({ status, signal }: CommandEnd): string {
  return signal ?? `status ${status}`;
}

export function isFailure({ status }: CommandEnd, allowed: Expectation['command']): boolean {
  return allowed !== 'any' && status !== 0 && status !== allowed;
}

/** What a run of the user's own client shows besides requests and logs. */
export class OwnClientFacts {
  /** By the run's number for each. */
  readonly partitions: EventOf<'partition-adopted'>[] = [];
  readonly groups: GroupSum[] = [];
  client: EventOf<'client-named'> | undefined;
  private ids: string[] = [];
  private restarts = 0;
  private hasConnected = false;
  private wroteElsewhere = false;
  private readonly refusals: EventOf<'refused'>[] = [];
  private ended: EventOf<'command-ended'> | undefined;
  private identified: Record<'equal' | 'assumed' | 'doubtful', number[]> = {
    equal: [],
    assumed: [],
    doubtful: [],
  };

  /** `service` is left out where acklab only stands between the program and the cluster. */
  constructor(readonly service: ServiceParts | undefined) {}

  add(event: RunEvent): void {
    if (event.type === 'partition-adopted') this.partitions[event.partition] = event;
    else if (event.type === 'refused') this.refusals.push(event);
    else if (event.type === 'command-ended') this.ended = event;
    else if (event.type === 'identified') this.identified = event;
    else if (event.type === 'client-named') this.client = event;
    else if (event.type === 'named') this.ids = event.ids;
    else if (event.type === 'instance-connected') this.hasConnected = true;
    else if (event.type === 'instance-started' && event.reason === 'exit') this.restarts++;
    else if (event.type === 'request')
      this.wroteElsewhere ||= event.batches.some(({ partition }) => this.roleOf(partition) === 'other');
    else if (event.type === 'group-summed') {
      const { type: _type, t: _t, ...sum } = event;
      this.groups.push(sum);
    }
  }

  roleOf(partition: number): AdoptedRole {
    return this.partitions[partition]?.topic ?? 'input';
  }

  /** In the order of its batches. What a service writes elsewhere only follows from a message. */
  sentToInput({ batches }: EventOf<'request'>): number[] {
    const sent: number[] = [];
    for (const { partition, messages } of batches)
      if (this.roleOf(partition) === 'input') for (const message of messages) sent.push(message);
    return sent;
  }

  /** Known for a service, once it has ended. */
  idOf(message: number): string | undefined {
    return this.ids[message - 1] || undefined;
  }

  get command(): CommandEnd | null {
    return this.ended ? { status: this.ended.status, signal: this.ended.signal } : null;
  }

  get notTested(): Untested[] {
    const { equal, assumed, doubtful } = this.identified;
    return [
      ...(this.service?.accepted || this.service?.input ? [] : (['accepted'] as const)),
      ...(equal.length + doubtful.length > 0 ? (['identity'] as const) : []),
      ...(assumed.length > 0 ? (['retry'] as const) : []),
      ...(this.wroteElsewhere ? (['other-topics'] as const) : []),
    ];
  }

  warnings({ command: allowed }: Expectation, faultFired: boolean): Warning[] {
    const { ended, identified } = this;
    const failed = ended && !ended.stopped && isFailure(ended, allowed);
    return [
      ...(failed ? [warningAbout('command-failed', `${commandEndText(ended)}.`)] : []),
      ...(this.restarts > 0 ? [warningAbout('service-restarted', `${this.restarts}.`)] : []),
      ...(this.service && ended && !this.hasConnected
        ? [warningAbout('never-connected', 'KAFKA_BOOTSTRAP_SERVERS.')]
        : []),
      ...(faultFired && identified.doubtful.length > 0
        ? warningOn('retry-or-new-record', identified.doubtful)
        : warningOn('equal-records', identified.equal)),
      ...this.refusals.map(({ what, detail }) => warningAbout(`${what}-refused`, detail)),
    ];
  }
}
