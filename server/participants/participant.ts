import type { Socket } from 'node:net';
import type { Emit, Environment } from '@/lib/core/events/types';
import type { Scenario } from '@/lib/core/scenario/types';
import type { ClientDriver, RequestTimeout } from '@/server/clients/driver';
import type { ClusterSession } from '@/server/cluster/cluster';
import { isOutOfDescriptors } from '@/server/processes/descriptors';
import type { RequestFacts } from '@/server/proxy/exchange';
import { KafkaProxy, type ProxyOptions } from '@/server/proxy/proxy';
import type { Origin } from '@/server/proxy/readers/reader';
import type { Runtime } from '@/server/runtime/runtime';
import type { FaultHooks } from './hooks';
import type { LiveSettings } from './live-settings';

/** An application that takes part in a run, through a proxy of its own. It may have one instance after another. */
export interface Participant {
  readonly proxy: KafkaProxy;
  /** The run aborts what they leave open. */
  readonly transactionalIds: Iterable<string>;
  /** Nobody starts until this has resolved. */
  prepare?(): Promise<void>;
  /** Resolves once it has nothing more to send. */
  start?(): Promise<void>;
  /** It takes up no further message. */
  stop?(): void;
  /** Kills the producer or consumer with this number, as a crash at that message does. A successor takes over. */
  kill?(instance: number, message: number, origin: Origin): Promise<void> | void;
  /** Stops a process of the user's where it is, since a `kill` will follow. */
  halt?(message: number, origin: Origin): void;
  /**
   * Called once those before it have settled. Resolves when it has finished and its proxy has drained.
   * `progressed` tells the run that it is not stuck, however long that takes.
   */
  settle(progressed: () => void): Promise<void>;
  /** It falls silent at once, for good. */
  close(): void;
}

/** What a run gives its participants. */
export interface RunContext {
  runId: string;
  scenario: Scenario;
  /** With the live presses that have fired. */
  scenarioSoFar(): Scenario;
  environment: Environment;
  stream: boolean;
  runtime: Runtime;
  session: ClusterSession;
  driver: ClientDriver;
  faults: FaultHooks;
  settings: LiveSettings;
  emit: Emit;
  /** Aborts when the run is over. */
  signal: AbortSignal;
  /** Where that partition of the input ends, as far as events have told. */
  logEnd(partition: number): number;
  /** Whether a message still lacks its ack, its copy or its effect. */
  isAnyMissing(): boolean;
  timedOut(timeout: Pick<RequestTimeout, 'sentAt' | 'timeoutMs'>, request: RequestFacts | undefined): void;
  /** Ends the run unjudged. */
  fail(error: unknown): void;
}

export type JoinRun = (run: RunContext) => Promise<Participant>;

export function openProxy(run: RunContext, options: Omit<ProxyOptions, 'connect'>): Promise<KafkaProxy> {
  // A broker that is down belongs to the story of a run. A shortage on this machine does not, so it ends the run.
  const connect = (broker: number): Promise<Socket> =>
    run.session.connect(broker, true).catch((error: unknown) => {
      if (isOutOfDescriptors(error)) run.fail(error);
      throw error;
    });
  const { emit, runtime, session, scenario } = run;
  const transactionVersion = scenario.network.transactionProtocol === 1 ? 1 : undefined;
  return KafkaProxy.start(session.brokers, { emit, runtime, transactionVersion, ...options, connect });
}
