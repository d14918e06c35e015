import { randomBytes } from 'node:crypto';
import type { RunCommand } from '@/lib/contract/socket';
import { type Environment, OWN_CLIENT, type RunEvent } from '@/lib/events/types';
import type { RunResult } from '@/lib/judge/types';
import { isBrokerFault, usesTransactions } from '@/lib/scenario/rules';
import type { Scenario } from '@/lib/scenario/types';
import { ACKLAB_VERSION, KAFKAJS_VERSION } from '@/lib/version';
import { isOutOfDescriptors } from '@/server/actors/descriptors';
import { ConnectError } from '@/server/actors/producer-application';
import { type Cluster, ClusterError, type SessionRequest } from '@/server/cluster/cluster';
import { CommandError, NotJudgedError } from './errors';
import { Execution } from './execution';
import { type StartProducerSide, startProducerSide } from './producer-side';

export interface RunOptions {
  cluster: Cluster;
  /** Sends until it is stopped, whatever application.messages says. */
  stream?: boolean;
  /** A client of the user's sends, in place of acklab's own application. Such a run is a stream. */
  ownClient?: StartProducerSide;
  onEvent?(event: RunEvent): void;
  /** Ends the run at once; the result then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export function environmentOf({ cluster: { kind, kafkaVersion }, ownClient }: RunOptions): Environment {
  const client = ownClient ? OWN_CLIENT : `kafkajs ${KAFKAJS_VERSION}`;
  const kafka = kafkaVersion ? { kafka: kafkaVersion } : {};
  return { acklab: ACKLAB_VERSION, client, cluster: kind, ...kafka };
}

function needsOf(
  scenario: Scenario,
  { cluster, stream = false, ownClient }: RunOptions,
): Omit<SessionRequest, 'runId' | 'signal'> {
  // A live press may ask for a broker fault. That costs nothing on the embedded cluster, which is the run's own.
  const mayBePressed = cluster.brokerFaults && (stream || cluster.kind === 'embedded');
  return {
    topic: scenario.topic,
    adoptsTopics: ownClient !== undefined,
    output: scenario.consumer?.output ?? false,
    consumer: scenario.consumer !== undefined,
    transactions: usesTransactions(scenario),
    brokerFaults: mayBePressed || scenario.faults.some(isBrokerFault),
  };
}

const stalled = ({ warnings }: RunResult): boolean => warnings.some(({ code }) => code === 'machine-stalled');

/** One run from start to verdict. */
export class Run {
  /** Rejects with a NotJudgedError if there is no verdict. */
  readonly result: Promise<RunResult>;
  private execution: Execution | undefined;

  constructor(
    scenario: Scenario,
    private readonly options: RunOptions,
  ) {
    this.result = this.executeUndisturbed(scenario).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      if (isOutOfDescriptors(error))
        throw new NotJudgedError(
          'acklab has run out of file descriptors. Run less at once, or raise the limit with ulimit -n.',
        );
      const foreseen = error instanceof ClusterError || error instanceof ConnectError;
      throw foreseen ? new NotJudgedError(error.message, { cause: error }) : error;
    });
  }

  command(command: Exclude<RunCommand, { type: 'cancel' }>): void {
    if (!this.execution) throw new CommandError('The run has not begun yet.');
    this.execution.command(command);
  }

  private async executeUndisturbed(scenario: Scenario): Promise<RunResult> {
    const first = await this.execute(scenario);
    if (this.options.stream || !stalled(first)) return first;
    const second = await this.execute(first.scenario);
    if (!stalled(second)) return second;
    throw new NotJudgedError(
      'Twice this machine froze for long enough to change a timeout. Run it again under less load, or raise request.timeout.ms.',
    );
  }

  private async execute(scenario: Scenario): Promise<RunResult> {
    const { cluster, onEvent, stream = false, signal = new AbortController().signal } = this.options;
    const runId = randomBytes(6).toString('hex');
    const session = await cluster.open({ runId, signal, ...needsOf(scenario, this.options) });
    try {
      const environment = environmentOf(this.options);
      this.execution = new Execution({
        runId,
        scenario,
        stream,
        environment,
        session,
        onEvent,
        signal,
        startProducerSide: this.options.ownClient ?? startProducerSide,
      });
      return await this.execution.perform();
    } finally {
      await session.close();
    }
  }
}

export function runScenario(scenario: Scenario, options: RunOptions): Promise<RunResult> {
  return new Run(scenario, options).result;
}
