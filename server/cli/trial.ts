import { Command } from 'commander';
import type { RunEvent } from '@/lib/core/events/types';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { viewOfEvents } from '@/lib/core/view/replay';
import { findingTitle } from '@/lib/explain/wording/causes';
import { type Dossier, titledCells } from '@/lib/features/trial/dossier';
import { tallyOf, verdictOf } from '@/lib/features/trial/outcome';
import { putOnTrial } from '@/lib/features/trial/trial';
import type { ServiceRun, ServiceRunner, Trial, TrialCell } from '@/lib/features/trial/types';
import { cellText } from '@/lib/features/trial/wording';
import { translatorFor } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { usesOwnFolder } from '@/server/participants/service/command';
import { ServiceLog } from '@/server/participants/service/supervision/service-log';
import { runScenario } from '@/server/run/run';
import { serveTrial } from '@/server/web/live-view';
import { WatchedTrial } from '@/server/web/watched-trial';
import { EXIT, progress, raiseExitStatus } from './exit';
import { InputError } from './input-error';
import { junitOutput, writeJunit } from './junit';
import { refuseOverwriting } from './output-file';
import { listenFailure } from './port';
import { printFailure } from './print';
import { loadProgram, ownClientFor, type Program, servicePlan, setsMessageCount } from './program';
import { addProgramOptions, type ProgramFlags, splitOperands } from './program-flags';
import { proxyResult } from './proxy-result';
import { repeatCommand, shellLine } from './repeat-command';
import { reportOutput, writeReportFile } from './report-file';
import { printable } from './result-text';
import { makeFolder, saveScenario } from './save-scenario';
import { trialJson } from './trial-json';
import { trialCases } from './trial-junit';
import { type Told, trialText } from './trial-text';
import { withCluster } from './with-cluster';

interface TrialFlags extends ProgramFlags {
  json?: boolean;
  junit?: string;
}

const STATUS = {
  passed: EXIT.done,
  failed: EXIT.unmet,
  'not-judged': EXIT.notJudged,
  running: EXIT.notJudged,
};

const t = translatorFor('en', 'messages');

function refuseMisfits({ file, command, flags, scenario }: Program): void {
  if (command.length === 0)
    throw new InputError('acklab trial needs the command that starts your service. Put it after --.');
  if (scenario.faults.length > 0 || Object.keys(scenario.expect).length > 0)
    progress(
      `${file}: warning: a trial chooses its own faults, and ignores the file's faults and expect. acklab proxy runs those.`,
    );
  if ((flags.jobs ?? 1) === 1) return;
  const isShared = (shell: string | undefined): boolean => shell !== undefined && !usesOwnFolder(shell);
  if (isShared(flags.booked) || isShared(flags.accepted))
    throw new InputError(
      'Runs that go at once would share their data. With --jobs, --booked and --accepted must read from {dir}.',
    );
  if (flags.port !== 0 || flags.bootstrap !== undefined || flags.cluster === 'local')
    throw new InputError(
      'Runs that go at once each need a cluster and a port of their own, so --jobs needs the embedded cluster and --port 0.',
    );
}

function runnerFor(
  program: Program,
  cluster: Cluster,
  signal: AbortSignal,
  runs: Map<number, ServiceRun>,
): ServiceRunner {
  const noted = new Set<string>();
  const note = (line: string): void => void (noted.size < noted.add(line).size && progress(printable(line)));
  return async (scenario, { number, isPatient }) => {
    const log = new ServiceLog();
    const plan = servicePlan({ ...program, scenario }, { log, isPatient, isOneOfMany: true });
    const ownClient = ownClientFor(program, cluster, plan, note);
    const events: RunEvent[] = [];
    const onEvent = (event: RunEvent): void =>
      void (events.length <= LIMITS.recordedEvents && events.push(event));
    try {
      const judged = await runScenario(scenario, { cluster, stream: true, ownClient, onEvent, signal });
      if (events.length > LIMITS.recordedEvents || Number(judged.sent) > LIMITS.recordedMessages)
        throw new NotJudgedError(
          `A trial takes runs of up to ${LIMITS.recordedMessages.toLocaleString('en')} messages.`,
        );
      const failed = judged.warnings.find(({ code }) => code === 'command-failed');
      if (failed) throw new NotJudgedError(failed.message);
      const run = {
        result: proxyResult(judged, ownClient, program),
        view: viewOfEvents(events),
        log: log.lines,
      };
      runs.set(number, run);
      return run;
    } catch (error) {
      if (error instanceof NotJudgedError && !signal.aborted) error.message = log.after(error.message);
      throw listenFailure(error as Error, '127.0.0.1', program.flags.port);
    } finally {
      await ownClient.closed;
    }
  };
}

/** One line for each run that has ended. */
function reportProgress(): (trial: Trial) => void {
  const told = new Map<TrialCell, string>();
  let phase: Trial['phase'] | undefined;
  return (trial) => {
    const ended = titledCells(t, trial).filter(
      ({ cell }) => cell.run !== undefined && cell.state !== 'running',
    );
    for (const { title, cell } of ended.filter(({ cell }) => told.get(cell) !== `${cell.run}`)) {
      const count =
        cell === trial.baseline
          ? ''
          : `${told.size + Number(!told.has(cell)) - 1}/${tallyOf(trial).planned} `;
      told.set(cell, `${cell.run}`);
      progress(`${count}${title}: ${cellText(t, cell)}`);
    }
    if (phase !== trial.phase && trial.phase === 'learning') progress('Running the service without a fault…');
    if (phase !== trial.phase && trial.phase === 'confirming' && verdictOf(trial) === 'failed')
      progress('Shrinking and repeating what was found…');
    phase = trial.phase;
  };
}

function runFinder(program: Program, runs: Told['runs']): Dossier['runOf'] {
  return (number) => {
    const run = runs.get(number ?? 0);
    return run && { ...run, command: repeatCommand(program, run.result.scenario) };
  };
}

function watchable(program: Program, runs: Told['runs']): WatchedTrial {
  const runOf = runFinder(program, runs);
  return new WatchedTrial(shellLine(program.command), (number) => {
    const run = runOf(number);
    return run && { number, events: run.view.timeline.events, log: run.log, command: run.command };
  });
}

async function tryProgram(program: Program, flags: TrialFlags): Promise<Told> {
  const { out, plans, jobs = 1, allow: allowed = [] } = flags;
  refuseMisfits(program);
  if (out !== undefined) await makeFolder(out);
  const runs = new Map<number, ServiceRun>();
  const watched = watchable(program, runs);
  const page = await serveTrial(watched);
  progress(`Watch it live at ${page.link}`);
  const print = reportProgress();
  return withCluster(flags, async (cluster, signal) => {
    const trial = await putOnTrial(program.scenario, {
      ...{ cluster, allowed, jobs, plans, signal },
      run: runnerFor(program, cluster, signal, runs),
      setsMessageCount: setsMessageCount(flags),
      onProgress: (sofar) => {
        print(sofar);
        watched.show(sofar);
      },
    });
    const told = { program, trial, runs };
    console.log(flags.json ? trialJson(told, cluster.kind) : trialText(told));
    if (flags.json && trial.failure !== undefined) progress(`not judged: ${trial.failure}`);
    raiseExitStatus(STATUS[verdictOf(trial)]);
    for (const finding of out === undefined ? [] : trial.findings)
      await saveScenario({ ...finding.scenario, title: findingTitle(t, finding) }, finding, out ?? '');
    return told;
  }).finally(page.close);
}

/** A trial that broke off has its files too, so that a CI never shows those of an earlier one. */
async function writeFiles({ junit, report }: TrialFlags, outcome: Told | Error): Promise<void> {
  const isBroken = outcome instanceof Error;
  const cases = isBroken ? [{ name: 'acklab trial', error: outcome.message }] : trialCases(outcome);
  if (junit !== undefined) await writeJunit(junit, cases, 'acklab.trial');
  await writeReportFile(report, ({ trialReport, unjudgedReport }) => {
    if (isBroken) return unjudgedReport(outcome.message, 'en');
    const { program, trial, runs } = outcome;
    return trialReport({ service: shellLine(program.command), trial, runOf: runFinder(program, runs) }, 'en');
  });
}

export function trialCommand(): Command {
  const command = new Command('trial')
    .description('search for the crash that makes your own service lose a message, or deal with it twice')
    .usage('[options] [file] -- command...')
    .argument(
      '[operands...]',
      'a scenario file with topic settings; after --, the command that starts the service',
    )
    .option('--json', 'print the result as JSON')
    .option('--junit <file>', 'also write a JUnit XML report');
  return addProgramOptions(command, 0).action(async (operands: string[], flags: TrialFlags) => {
    const { file, command: words } = splitOperands('trial', operands);
    const inputs = [...operands, flags.records ?? []].flat();
    if (flags.junit !== undefined) await refuseOverwriting(junitOutput(flags.junit), inputs);
    if (flags.report !== undefined) await refuseOverwriting(reportOutput(flags.report), inputs);
    const outcome = await loadProgram(file, words, flags)
      .then((program) => tryProgram(program, flags))
      .catch((error: Error) => {
        printFailure(file, error, flags.json);
        return error;
      });
    await writeFiles(flags, outcome);
  });
}
