import { BROKER_IDS } from '../settings';

export interface Hold {
  leader: number;
  followers: number[];
}

/** Which brokers run, which of them the controller believes to run, and who gets data from whom. */
export class Brokers {
  readonly down = new Map<number, 'killed' | 'stopped'>();
  /** Written off by the controller. A killed broker is down for a while before it is fenced. */
  readonly fenced = new Set<number>();
  readonly holds = new Set<Hold>();

  readonly isActive = (broker: number): boolean => !this.fenced.has(broker);

  isRunning(broker: number): boolean {
    return !this.down.has(broker);
  }

  get electionPending(): boolean {
    return this.down.size > this.fenced.size;
  }

  canFetch(follower: number, leader: number): boolean {
    return this.isRunning(follower) && this.isRunning(leader) && !this.isHeld(follower, leader);
  }

  heldFrom(leader: number): number[] {
    return BROKER_IDS.filter((follower) => this.isHeld(follower, leader));
  }

  private isHeld(follower: number, leader: number): boolean {
    for (const hold of this.holds)
      if (hold.leader === leader && hold.followers.includes(follower)) return true;
    return false;
  }
}
