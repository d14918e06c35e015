import { Command, InvalidArgumentError, Option } from 'commander';
import type { RunEvent } from '@/lib/core/events/types';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import type { Scenario } from '@/lib/core/scenario/types';
import type { Cluster } from '@/server/cluster/cluster';
import { startCommand } from '@/server/participants/service/command';
import { OwnClient, untilStopped } from '@/server/participants/service/own-client';
import { Run } from '@/server/run/run';
import { type LiveView, serveLiveView } from '@/server/web/live-view';
import { addClusterOptions, type ClusterOptions } from './cluster-options';
import { progress } from './exit';
import { InputError } from './input-error';
import { onInterrupt } from './interrupt';
import { eventRecorder, judgeFiles } from './judging';
import { listenFailure, parsePort } from './port';
import { type ProxyResult, proxyResult } from './proxy-result';
import { printable } from './result-text';
import { loadChecked } from './scenario-file';
import { storyLines } from './story-text';
import { addOutputOptions, type OutputFlags, printVerdict } from './verdict-output';
import { withCluster } from './with-cluster';

const MOST_PAYLOADS_SHOWN = 20;

const VIEW_IS_FULL =
  'The live view has reached its limit and shows no more; the verdict still covers everything.';

interface ProxyFlags extends ClusterOptions, OutputFlags {
  port: number;
  topic?: string[];
  idHeader?: string;
  idKey?: boolean;
  idField?: string[];
  showPayloads?: boolean;
}

/** Only these parts of a file apply; the sending is the client's own. */
async function planIn(file: string | undefined): Promise<{ scenario: Scenario; keys: string[] }> {
  if (file === undefined) return { scenario: DEFAULT_SCENARIO, keys: [] };
  return loadChecked(file, (written) => {
    const { title, seed, topic, network, faults, expect } = parseScenario(written, { ownClient: true });
    const scenario = { ...DEFAULT_SCENARIO, title, seed, topic, network, faults, expect };
    return { scenario, keys: Object.keys(written ?? {}) };
  });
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
    identity: { header: flags.idHeader, key: flags.idKey, fields: flags.idField },
    keepPayloads: flags.showPayloads ?? false,
    note: (line) => progress(printable(line)),
    client: async (port, stop) => {
      const bootstrap = `127.0.0.1:${port}`;
      progress(`The proxy is ready at ${bootstrap}, in front of the ${cluster.kind} cluster.`);
      onReady();
      if (command.length === 0) return untilStopped(stop);
      // Standard output is for the result alone.
      const child = startCommand(command, bootstrap, stop, ['inherit', process.stderr, process.stderr]);
      const { error, ...end } = await child.exited;
      const reason = error?.code === 'ENOENT' ? 'there is no such program' : error?.message;
      if (reason) throw new InputError(`${command[0]} could not be started: ${reason}`);
      if (end.status && cluster.kind === 'embedded') {
        progress('If it needs an API that the embedded cluster does not serve, use --cluster local.');
      }
      return end;
    },
  });
}

function print(result: ProxyResult, events: RunEvent[], flags: ProxyFlags): void {
  const payloads = Object.entries(result.payloads ?? {})
    .slice(0, MOST_PAYLOADS_SHOWN)
    .map(([message, payload]) => `Message ${message}: ${JSON.stringify(payload)}`);
  printVerdict(result, events, flags, () => [...storyLines(result, events), ...payloads]);
}

/** Once the client can connect, Ctrl-C is how its run is ended, so it leads to the verdict. */
function announce({ run, link }: LiveView, command: string[]): void {
  onInterrupt(() => {
    progress('Healing and judging…');
    run.command({ type: 'stop' });
  });
  progress(`Watch it live at ${link}${command.length === 0 ? '\nPress Ctrl-C for the verdict.' : ''}`);
}

async function judgeClient(
  file: string | undefined,
  command: string[],
  flags: ProxyFlags,
): Promise<ProxyResult> {
  if (flags.bootstrap !== undefined && !flags.topic) {
    throw new InputError(
      'Faults really duplicate and drop records, so with --bootstrap name each topic that may be written to with --topic.',
    );
  }
  const { scenario, keys } = await planIn(file);
  if (typeof scenario.expect.command === 'number' && command.length === 0)
    throw new InputError(`${file}: expect.command needs a command. Put it after --.`);
  return withCluster(flags, async (cluster, signal) => {
    const client = ownClientFor(command, cluster, flags, () => announce(view, command));
    const { record, recorded } = eventRecorder(flags);
    const start = (show: (event: RunEvent) => void): Run => {
      const onEvent = (event: RunEvent): void => {
        record(event);
        show(event);
      };
      return new Run(scenario, { cluster, stream: true, ownClient: client.join, onEvent, signal });
    };
    const view = await serveLiveView(cluster, start, () => progress(VIEW_IS_FULL));
    try {
      const result = proxyResult(await view.run.result, client, { file, keys });
      print(result, recorded(), flags);
      return result;
    } catch (error) {
      throw listenFailure(error as Error, '127.0.0.1', flags.port);
    } finally {
      await view.close();
    }
  });
}

function proxy(operands: string[], flags: ProxyFlags): Promise<void> {
  const { file, command } = splitOperands(operands);
  return judgeFiles({ files: [file], inputs: operands }, flags, () => judgeClient(file, command, flags));
}

function fieldPaths(text: string): string[] {
  const paths = text.split(',').map((path) => path.trim());
  if (paths.includes(''))
    throw new InvalidArgumentError('It must be a path such as payment.id, or several with commas.');
  return paths;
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
  const byKey = new Option('--id-key', 'identify a message by its key');
  const byField = new Option(
    '--id-field <paths>',
    'identify a message by this field of its JSON value, such as payment.id; or by several, with commas',
  );
  const command = new Command('proxy')
    .description('put your own Kafka client behind the fault proxy, and judge what it sends')
    .usage('[options] [file] [-- command...]')
    .argument('[operands...]', 'a scenario file with faults and expect; after --, the command to run')
    .option('--port <port>', 'the bootstrap port on 127.0.0.1; 0 picks a free one', parsePort, 9092)
    .option(
      '--topic <name>',
      'a topic that may be written to; repeat it for more',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--id-header <name>', 'identify a message by this header')
    .addOption(byKey.conflicts('idHeader'))
    .addOption(byField.argParser(fieldPaths).conflicts(['idHeader', 'idKey']))
    .option('--show-payloads', 'show key and value of the messages that the verdict names');
  return addClusterOptions(addOutputOptions(command)).action(proxy);
}
