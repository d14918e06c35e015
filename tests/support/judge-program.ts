import { once } from 'node:events';
import type { EventOf, RunEvent } from '@/lib/core/events/types';
import type { RunResult } from '@/lib/core/judge/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Cluster } from '@/server/cluster/cluster';
import { startCommand } from '@/server/participants/service/command';
import { OwnClient, type OwnClientOptions } from '@/server/participants/service/own-client';
import { runScenario } from '@/server/run/run';

/** A program that has not ended by then is ended, so that its output tells what it waits for. */
const PATIENCE_MS = 150_000;

interface ClientRun extends RunResult {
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
