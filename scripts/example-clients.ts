import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Cluster } from '@/server/cluster/cluster';
import { CONTROLLER, composeRecipe } from '@/server/cluster/local/compose';
import { findJars } from '@/server/cluster/local/jars';
import type { Workspace } from '@/server/cluster/local/workspace';
import { startCommand } from '@/server/participants/service/command';
import { OwnClient, type OwnClientOptions } from '@/server/participants/service/own-client';
import { findJava } from '@/server/processes/java';
import { runScenario } from '@/server/run/run';

/** A program that has not ended by then is ended, so that its output tells what it waits for. */
const PATIENCE_MS = 150_000;

export type ExampleName = 'Java' | 'librdkafka' | 'KafkaJS';

/** Builds the programs in examples/ into the workspace, and gives the command that starts each. */
export async function buildExamples(workspace: Workspace): Promise<Record<ExampleName, string[]>> {
  const { classPath } = await findJars(composeRecipe(CONTROLLER).kafkaVersion, console.error);
  const binary = workspace.path('producer');
  execFileSync('javac', [
    '-proc:none',
    '-cp',
    classPath,
    '-d',
    workspace.folder,
    join('examples', 'java', 'Producer.java'),
  ]);
  execFileSync('cc', [join('examples', 'librdkafka', 'producer.c'), '-lrdkafka', '-o', binary]);
  const quickAndQuiet = ['-XX:TieredStopAtLevel=1', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];
  return {
    Java: [findJava(), ...quickAndQuiet, '-cp', [workspace.folder, classPath].join(delimiter), 'Producer'],
    librdkafka: [binary],
    KafkaJS: [process.execPath, join('examples', 'kafkajs', 'producer.mjs')],
  };
}

export interface ClientRun extends RunResult {
  clientName: string | undefined;
  /** The name of each that the run watched. */
  partitions: string[];
  /** Each Produce and EndTxn that it sent. */
  requests: EventOf<'request'>[];
  /** All that the program printed. */
  output: string;
}

/** What `acklab proxy` does, on a cluster that is already up. The program must end with status 0. */
export async function judgeProgram(
  cluster: Cluster,
  written: object,
  command: string[],
  { input = '', ...options }: Partial<OwnClientOptions> & { input?: string } = {},
): Promise<ClientRun> {
  let output = '';
  const ownClient = new OwnClient({
    cluster: cluster.kind,
    port: 0,
    topics: [],
    identity: {},
    keepPayloads: false,
    note: (line) => {
      output += `${line}\n`;
    },
    client: async (port, signal) => {
      const started = startCommand(command, { bootstrap: `127.0.0.1:${port}` });
      signal.addEventListener('abort', () => started.kill());
      const child = started.process;
      const timer = setTimeout(() => started.kill(), PATIENCE_MS);
      child.stdin?.on('error', () => undefined).end(input);
      for (const stream of [child.stdout, child.stderr]) {
        stream?.on('data', (chunk) => {
          output += chunk;
        });
      }
      const [status] = await once(child, 'close').finally(() => clearTimeout(timer));
      if (status !== 0) throw new Error(`${command[0]} ended with status ${status}:\n${output}`);
      return { status, signal: null };
    },
    ...options,
  });
  const scenario = parseScenario(written, { ownClient: {} });
  const requests: ClientRun['requests'] = [];
  const onEvent = (event: RunEvent): void => void (event.type === 'request' && requests.push(event));
  const result = await runScenario(scenario, { cluster, stream: true, ownClient, onEvent });
  const partitions = ownClient.traffic?.topics.partitionNames ?? [];
  return { ...result, clientName: ownClient.clientName, partitions, requests, output };
}
