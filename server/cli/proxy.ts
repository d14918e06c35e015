import { Command, Option } from 'commander';
import { mismatches } from '@/lib/judge/expectation';
import type { RunResult } from '@/lib/judge/types';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import type { Scenario } from '@/lib/scenario/types';
import type { Cluster } from '@/server/cluster/cluster';
import { NotJudgedError } from '@/server/run/errors';
import { OwnClient, untilStopped } from '@/server/run/own-client/own-client';
import type { Payload } from '@/server/run/own-client/record-numbers';
import { Run } from '@/server/run/run';
import { type LiveView, serveLiveView } from '@/server/web/live-view';
import { runClient } from './client-process';
import { addClusterOptions, type ClusterOptions } from './cluster-options';
import { EXIT, progress, raiseExitStatus } from './exit';
import { InputError } from './input-error';
import { onInterrupt } from './interrupt';
import { listenFailure, parsePort } from './port';
import { printFailure, printWarnings } from './print';
import { printable, resultText } from './result-text';
import { loadScenario } from './scenario-file';
import { withCluster } from './with-cluster';

const MOST_PAYLOADS_SHOWN = 20;

const WHAT_IT_SEES =
  'The proxy sees acks, not what your application was told. Records with equal key and value count as one message, unless --id-header or --id-field tells them apart.';

const VIEW_IS_FULL =
  'The live view has reached its limit and shows no more; the verdict still covers everything.';

interface ProxyFlags extends ClusterOptions {
  port: number;
  json?: boolean;
  topic?: string[];
  idHeader?: string;
  idField?: string;
  showPayloads?: boolean;
}

interface ProxyResult extends RunResult {
  /** The real name of each partition, by the run's number for it. */
  partitions: string[];
  /** Of the messages that the verdict names, and only with --show-payloads. */
  payloads?: Record<number, Payload>;
}

/** Only these parts of a file apply; the sending is the client's own. */
async function planIn(file: string | undefined): Promise<Scenario> {
  if (file === undefined) return DEFAULT_SCENARIO;
  const { title, seed, topic, network, faults, expect } = await loadScenario(file, { ownClient: true });
  return { ...DEFAULT_SCENARIO, title, seed, topic, network, faults, expect };
}

function noteOnce(): (line: string) => void {
  const said = new Set<string>();
  return (line) => {
    if (!said.has(line)) progress(printable(line));
    said.add(line);
  };
}

function ownClientFor(
  command: string[],
  cluster: Cluster,
  flags: ProxyFlags,
  onReady: () => void,
): OwnClient {
  return new OwnClient({
    cluster: cluster.kind,
    port: flags.port,
    topics: flags.topic ?? [],
    identity: { header: flags.idHeader, field: flags.idField },
    keepPayloads: flags.showPayloads ?? false,
    note: noteOnce(),
    client: async (port, stop) => {
      const bootstrap = `127.0.0.1:${port}`;
      progress(`The proxy is ready at ${bootstrap}, in front of the ${cluster.kind} cluster.`);
      onReady();
      if (command.length === 0) return untilStopped(stop);
      const status = await runClient(command, bootstrap, stop);
      if (status && cluster.kind === 'embedded') {
        progress('If it needs an API that the embedded cluster does not serve, use --cluster local.');
      }
    },
  });
}

function resultOf(
  judged: RunResult,
  client: OwnClient,
  file: string | undefined,
  flags: ProxyFlags,
): ProxyResult {
  const { numbers, clientName = judged.environment.client, partitionNames: partitions } = client;
  if (numbers.count === 0) throw new NotJudgedError('No record passed through the proxy.');
  if (numbers.unidentified > 0) {
    progress(
      `${numbers.unidentified} messages lack that header or field, and were told apart by key and value.`,
    );
  }
  const named = [...new Set(Object.values(judged.verdict.log).flat())];
  const payloads = Object.fromEntries(named.map((message) => [message, numbers.payloads.get(message)]));
  const environment = { ...judged.environment, client: printable(clientName) };
  return { ...judged, file, environment, partitions, ...(flags.showPayloads && { payloads }) } as ProxyResult;
}

function print(result: ProxyResult, { json }: ProxyFlags): void {
  const payloads = Object.entries(result.payloads ?? {})
    .slice(0, MOST_PAYLOADS_SHOWN)
    .map(([message, payload]) => printable(`  Message ${message}: ${JSON.stringify(payload)}`));
  console.log(json ? JSON.stringify(result) : [resultText(result), ...payloads].join('\n').trimStart());
  printWarnings(result);
  progress(WHAT_IT_SEES);
  if (mismatches(result).length > 0) raiseExitStatus(EXIT.unmet);
}

/** Once the client can connect, Ctrl-C is how its run is ended, so it leads to the verdict. */
function announce({ run, link }: LiveView, command: string[]): void {
  onInterrupt(() => {
    progress('Healing and judging…');
    run.command({ type: 'stop' });
  });
  progress(`Watch it live at ${link}${command.length === 0 ? '\nPress Ctrl-C for the verdict.' : ''}`);
}

async function putOnTrial(file: string | undefined, command: string[], flags: ProxyFlags): Promise<void> {
  if (flags.bootstrap !== undefined && !flags.topic) {
    throw new InputError(
      'Faults really duplicate and drop records, so with --bootstrap name each topic that may be written to with --topic.',
    );
  }
  const scenario = await planIn(file);
  await withCluster(flags, async (cluster, signal) => {
    const client = ownClientFor(command, cluster, flags, () => announce(view, command));
    const view = await serveLiveView(
      cluster,
      (onEvent) => new Run(scenario, { cluster, stream: true, ownClient: client.start, onEvent, signal }),
      () => progress(VIEW_IS_FULL),
    );
    try {
      print(resultOf(await view.run.result, client, file, flags), flags);
    } catch (error) {
      throw listenFailure(error as Error, '127.0.0.1', flags.port);
    } finally {
      await view.close();
    }
  });
}

/** Commander takes `--` out, and then a file and a command look alike; the words after it are found again here. */
function splitOperands(operands: string[]): { file: string | undefined; command: string[] } {
  const dashes = process.argv.indexOf('--');
  const command = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  const [file, surplus] = operands.slice(0, operands.length - command.length);
  if (surplus !== undefined) throw new InputError('acklab proxy takes one file. Put -- before the command.');
  return { file, command };
}

export function proxyCommand(): Command {
  const byField = new Option(
    '--id-field <path>',
    'identify a message by this field of its JSON value, such as payment.id',
  );
  const command = new Command('proxy')
    .description('put your own Kafka client behind the fault proxy, and judge what it sends')
    .usage('[options] [file] [-- command...]')
    .argument('[operands...]', 'a scenario file with faults and expect; after --, the command to run')
    .option('--port <port>', 'the bootstrap port on 127.0.0.1; 0 picks a free one', parsePort, 9092)
    .option('--json', 'print the result as JSON')
    .option(
      '--topic <name>',
      'a topic that may be written to; repeat it for more',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--id-header <name>', 'identify a message by this header')
    .addOption(byField.conflicts('idHeader'))
    .option('--show-payloads', 'show key and value of the messages that the verdict names');
  return addClusterOptions(command).action(async (operands: string[], flags: ProxyFlags) => {
    const { file, command: words } = splitOperands(operands);
    await putOnTrial(file, words, flags).catch((error: unknown) => printFailure(file, error, flags.json));
  });
}
