import { type BrokerControl, ClusterError } from '@/server/cluster/cluster';

/** Runs one change to the brokers at a time. Meanwhile the application begins no new unit. */
export class BrokerOperations {
  /** Followers that a fault has stopped. They return when their leader crashes. */
  readonly stoppedFollowers = new Set<number>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly control: BrokerControl | null) {}

  get available(): boolean {
    return this.control !== null;
  }

  perform<Result>(operation: (control: BrokerControl) => Promise<Result>): Promise<Result> {
    const { control } = this;
    if (!control) return Promise.reject(new ClusterError('This cluster takes no broker faults.'));
    const done = this.last.then(() => operation(control));
    this.last = done.catch(() => undefined);
    return done;
  }

  async idle(): Promise<void> {
    for (let awaited: Promise<unknown> | undefined; awaited !== this.last; await awaited) awaited = this.last;
  }

  async restartFollowers(control: BrokerControl, followers: Iterable<number>): Promise<void> {
    const stopped = [...followers].filter((follower) => this.stoppedFollowers.delete(follower));
    await Promise.all(stopped.map((follower) => control.start(follower)));
  }
}
