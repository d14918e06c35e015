import { randomBytes } from 'node:crypto';
import type { LiveCommand } from '@/lib/contract/socket';
import { CLIENTS } from '@/lib/core/clients/profile';
import type { ClientId } from '@/lib/core/clients/types';
import { type Environment, OWN_CLIENT, type RunEvent, type ServiceParts } from '@/lib/core/events/types';
import { isBrokerFault } from '@/lib/core/faults/obstacles';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import type { RunResult } from '@/lib/core/judge/types';
import { processesOf } from '@/lib/core/scenario/processes';
import { usesTransactions } from '@/lib/core/scenario/rules';
import type { Scenario } from '@/lib/core/scenario/types';
import { ACKLAB_VERSION } from '@/lib/version';
import type { ClientDriver } from '@/server/clients/driver';
import { leaseDriver } from '@/server/clients/lease';
import type { Cluster, SessionRequest } from '@/server/cluster/cluster';
import { BankConsumer } from '@/server/participants/bank/consumer';
import { BankProducer } from '@/server/participants/bank/producer';
import { identifyTransfer } from '@/server/participants/bank/transfer';
import type { JoinRun } from '@/server/participants/participant';
import type { Progress } from '@/server/processes/cache';
import { isOutOfDescriptors } from '@/server/processes/descriptors';
import { REAL_RUNTIME, type Runtime } from '@/server/runtime/runtime';
import { unlessAborted } from '@/server/runtime/unless-aborted';
import { CommandError } from './commands';
import { Execution } from './execution';

export interface RunOptions {
  cluster: Cluster;
  /** The one that the cluster lives in. Left out, it is the real one. */
  runtime?: Runtime;
  /** Sends until it is stopped, whatever application.messages says. */
  stream?: boolean;
  /** A client of the user's sends, in place of acklab's own application. Such a run is a stream. */
  ownClient?: { join: JoinRun; service?: ServiceParts };
  onEvent?(event: RunEvent): void;
  /** Hears what is being fetched before the run can begin. */
  onProgress?: Progress;
  /** Ends the run at once; the result then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export function environmentOf(
  { cluster, runtime = REAL_RUNTIME, ownClient }: RunOptions,
  id: ClientId,
): Environment {
  const { kind, kafkaVersion } = cluster;
  const client = ownClient ? OWN_CLIENT : `${id} ${CLIENTS[id].version}`;
  const kafka = kafkaVersion ? { kafka: kafkaVersion } : {};
  return { acklab: ACKLAB_VERSION, client, cluster: kind, ...kafka, clock: runtime.kind };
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
    deadLetter: scenario.consumer?.onError === 'dead-letter',
    consumer: scenario.consumer !== undefined,
    transactions: usesTransactions(scenario),
    brokerFaults: mayBePressed || scenario.faults.some(isBrokerFault),
  };
}

function participantsOf({ consumer }: Scenario, { ownClient }: RunOptions): JoinRun[] {
  const sender = ownClient?.join ?? BankProducer.join;
  return consumer ? [sender, (run) => BankConsumer.join(run, consumer)] : [sender];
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
      throw error;
    });
  }

  command(command: LiveCommand): void {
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
    const { stream = false, ownClient, onProgress = () => undefined, signal } = this.options;
    const leasing = leaseDriver(
      ownClient ? 'kafkajs' : scenario.client,
      processesOf(scenario, stream),
      onProgress,
    );
    try {
      const { driver } = await unlessAborted(leasing, signal);
      return await this.executeOn(driver, scenario);
    } finally {
      leasing.then(({ release }) => release()).catch(() => undefined);
    }
  }

  private async executeOn(driver: ClientDriver, scenario: Scenario): Promise<RunResult> {
    const { cluster, onEvent, stream = false, signal = new AbortController().signal } = this.options;
    const { runtime = REAL_RUNTIME } = this.options;
    // A simulated run meets no other, and must repeat to the byte.
    const runId = runtime.kind === 'real' ? randomBytes(6).toString('hex') : 'simulated';
    const session = await cluster.open({ runId, signal, ...needsOf(scenario, this.options) });
    try {
      const environment = environmentOf(this.options, scenario.client);
      this.execution = new Execution({
        runId,
        scenario,
        stream,
        runtime,
        environment,
        session,
        onEvent,
        signal,
        driver,
        participants: participantsOf(scenario, this.options),
        identify: identifyTransfer,
        service: this.options.ownClient?.service,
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
