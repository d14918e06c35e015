import { Command } from 'commander';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { viewOfEvents } from '@/lib/core/view/replay';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { GRACE_MS, startCommand, whyNotStarted } from '@/server/participants/service/command';
import { type OwnClientOptions, untilStopped } from '@/server/participants/service/own-client';
import { ServiceLog } from '@/server/participants/service/supervision/service-log';
import { Run } from '@/server/run/run';
import { type LiveView, serveLiveView } from '@/server/web/live-view';
import { progress } from './exit';
import { InputError } from './input-error';
import { onInterrupt } from './interrupt';
import { eventRecorder, judgeFiles } from './judging';
import { refuseOverwriting } from './output-file';
import { listenFailure } from './port';
import { faultIn, isService, loadProgram, ownClientFor, type Program, servicePlan } from './program';
import { addProgramOptions, gather, type ProgramFlags, splitOperands } from './program-flags';
import { type ProxyResult, proxyResult } from './proxy-result';
import { reportOutput, writeReportFile } from './report-file';
import { printable } from './result-text';
import { storyLines } from './story-text';
import { addOutputOptions, type OutputFlags, printVerdict } from './verdict-output';
import { withCluster } from './with-cluster';

const MOST_PAYLOADS_SHOWN = 20;
const ONLY_FOR_TRIAL = ['allow', 'jobs', 'plans', 'out'] as const;

const VIEW_IS_FULL =
  'The live view has reached its limit and shows no more; the verdict still covers everything.';

const TOO_LONG_FOR_REPORT = `A report takes runs of up to ${LIMITS.recordedMessages.toLocaleString('en')} messages. The verdict was printed.`;

interface ProxyFlags extends ProgramFlags, OutputFlags {
  fault?: string[];
}

function plainClient(
  command: string[],
  cluster: Cluster,
  onReady: (bootstrap: string) => void,
): OwnClientOptions['client'] {
  return async (port, stop) => {
    const bootstrap = `127.0.0.1:${port}`;
    onReady(bootstrap);
    if (command.length === 0) return untilStopped(stop);
    // Standard output is for the result alone.
    const group = startCommand(command, { bootstrap }, ['inherit', process.stderr, process.stderr]);
    stop.addEventListener('abort', () => group.shutDown(GRACE_MS));
    const { error, ...end } = await group.ended;
    if (error) throw new InputError(whyNotStarted(command, error));
    if (end.status && cluster.kind === 'embedded') {
      progress('If it needs an API that the embedded cluster does not serve, use --cluster local.');
    }
    return end;
  };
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

async function programFor(file: string | undefined, command: string[], flags: ProxyFlags): Promise<Program> {
  const program = await loadProgram(file, command, flags);
  const { scenario } = program;
  if (typeof scenario.expect.command === 'number' && command.length === 0)
    throw new InputError(`${file}: expect.command needs a command. Put it after --.`);
  for (const flag of ONLY_FOR_TRIAL)
    if (flags[flag] !== undefined)
      progress(`warning: --${flag} is for acklab trial, and changes nothing here.`);
  const faults = flags.fault?.flatMap((text) => faultIn(text, command, flags)) ?? scenario.faults;
  return { ...program, scenario: { ...scenario, faults } };
}

/** `events` is empty if the run was too long to keep them. */
interface Judged {
  result: ProxyResult;
  events: RunEvent[];
}

async function judgeProgram(program: Program, flags: ProxyFlags): Promise<Judged> {
  const { command, scenario } = program;
  return withCluster(flags, async (cluster, signal) => {
    const onReady = (bootstrap: string): void => {
      progress(`The proxy is ready at ${bootstrap}, in front of the ${cluster.kind} cluster.`);
      announce(view, command);
    };
    const log = isService(program) ? new ServiceLog((text) => process.stderr.write(text)) : undefined;
    const client = log
      ? servicePlan(program, { log, onReady, isOneOfMany: false, isPatient: true })
      : plainClient(command, cluster, onReady);
    const ownClient = ownClientFor(program, cluster, client, (line) => progress(printable(line)));
    const { record, recorded } = eventRecorder(flags);
    const start = (show: (event: RunEvent) => void): Run => {
      const onEvent = (event: RunEvent): void => {
        record(event);
        show(event);
      };
      return new Run(scenario, { cluster, stream: true, ownClient, onEvent, signal });
    };
    const view = await serveLiveView(cluster, start, () => progress(VIEW_IS_FULL));
    try {
      const result = proxyResult(await view.run.result, ownClient, program);
      print(result, recorded(), flags);
      return { result, events: recorded() };
    } catch (error) {
      if (log && error instanceof NotJudgedError) throw new NotJudgedError(log.after(error.message));
      throw listenFailure(error as Error, '127.0.0.1', flags.port);
    } finally {
      await Promise.all([ownClient.closed, view.close()]);
    }
  });
}

async function proxy(operands: string[], flags: ProxyFlags): Promise<void> {
  const { file, command } = splitOperands('proxy', operands);
  const inputs = [...operands, flags.records ?? []].flat();
  if (flags.report !== undefined) await refuseOverwriting(reportOutput(flags.report), inputs);
  let events: RunEvent[] = [];
  let whyNoReport = TOO_LONG_FOR_REPORT;
  await judgeFiles({ files: [file], inputs }, flags, async () => {
    try {
      const judged = await judgeProgram(await programFor(file, command, flags), flags);
      events = judged.events;
      return judged.result;
    } catch (error) {
      whyNoReport = (error as Error).message;
      throw error;
    }
  });
  await writeReportFile(flags.report, ({ runReport, unjudgedReport }) =>
    events.length > 0 ? runReport(viewOfEvents(events), 'en') : unjudgedReport(whyNoReport, 'en'),
  );
}

export function proxyCommand(): Command {
  const command = new Command('proxy')
    .description('put your own Kafka client or service behind the fault proxy, and judge one run of it')
    .usage('[options] [file] [-- command...]')
    .argument('[operands...]', 'a scenario file with faults and expect; after --, the command to run')
    .option(
      '--fault <fault>',
      "in place of the file's faults, such as 'kind: lose-ack, message: 3'; repeat it for more",
      gather,
    );
  return addOutputOptions(addProgramOptions(command, 9092)).action(proxy);
}
