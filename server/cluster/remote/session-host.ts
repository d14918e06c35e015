import type { BrokerControl, ClusterError, Report, RunNames } from '../cluster';
import type { Route } from './address';
import type { Brokers } from './brokers';

/** What broker faults need to know of a run. */
export interface FaultScope {
  link: Brokers;
  names: RunNames;
  topics: string[];
  /** The input's partitions, by the run's numbers. */
  input: { topic: string; partition: number }[];
  report: Report;
  /** Resolves once the watcher has reported the present state. */
  look(): Promise<unknown>;
}

export interface FaultControl extends BrokerControl {
  /** Whether too few brokers run for a coordinator to write. */
  readonly coordinatorsStuck: boolean;
  releaseHolds(): void;
  /** Ends every hold and starts every broker that is down. */
  lift(): Promise<void>;
}

/** What differs between the local cluster and an external one. */
export interface SessionHost {
  route: Route;
  /** The brokers that lead the partitions in turn, if acklab may choose. */
  placement?: number[];
  /**
   * By when followers fetch a new partition: replica.fetch.backoff.ms plus replica.fetch.wait.max.ms. No request
   * tells whether they do, and until then a write with acks=all is slow enough to change a scenario's outcome.
   */
  firstFetchMs: number;
  controlFor?(run: FaultScope): FaultControl;
  /** Resolves, with the reason, once the cluster is seen to have failed. */
  awaitLoss?(link: Brokers, topics: string[]): Promise<ClusterError>;
  /** Undoes what broker faults did. It runs before a session begins, and before one deletes its topics. */
  restore?(): Promise<void>;
  /** Neither a result nor Ctrl-C then waits for brokers to restart. The run keeps its turn until they have. */
  cleansInBackground?: boolean;
  warn(line: string): void;
}
