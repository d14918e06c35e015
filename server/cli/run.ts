import { Command } from 'commander';
import { EVENTS_VERSION, type RunEvent } from '@/lib/events/types';
import { mismatches } from '@/lib/judge/expectation';
import type { Recording, RunResult } from '@/lib/judge/types';
import { LIMITS } from '@/lib/limits';
import type { Scenario } from '@/lib/scenario/types';
import type { Cluster } from '@/server/cluster/cluster';
import { NotJudgedError } from '@/server/run/errors';
import { runScenario } from '@/server/run/run';
import { addClusterOptions, type ClusterOptions } from './cluster-options';
import { EXIT, raiseExitStatus } from './exit';
import { InputError } from './input-error';
import { type FileOutcome, writeJunit } from './junit';
import { printFailure, printWarnings } from './print';
import { resultText } from './result-text';
import { loadScenario } from './scenario-file';
import { storyLines } from './story-text';
import { withClusterOnDemand } from './with-cluster';

interface RunFlags extends ClusterOptions {
  json?: boolean;
  events?: boolean;
  junit?: string;
}

async function scenarioFor(file: string, { events }: RunFlags): Promise<Scenario> {
  const scenario = await loadScenario(file);
  if (events && scenario.application.messages > LIMITS.recordedMessages) {
    const limit = LIMITS.recordedMessages.toLocaleString('en');
    throw new InputError(`${file}: application.messages: with --events the limit is ${limit}`);
  }
  return scenario;
}

/** A recording that acklab could not open again is not written. */
export function recordingJson(result: RunResult, events: RunEvent[]): string {
  const recording: Recording = { ...result, eventsVersion: EVENTS_VERSION, events };
  const json = JSON.stringify(recording);
  if (Buffer.byteLength(json) < LIMITS.recordingBytes) return json;
  throw new NotJudgedError(`The recording would pass the limit of ${LIMITS.recordingBytes / 1024 ** 2} MB.`);
}

async function runFile(
  file: string,
  flags: RunFlags,
  cluster: () => Promise<Cluster>,
  signal: AbortSignal,
): Promise<RunResult> {
  const scenario = await scenarioFor(file, flags);
  let events: RunEvent[] = [];
  const keep = (event: RunEvent): void => {
    if (event.type === 'started') events = [];
    events.push(event);
  };
  const tellsStories = !flags.json && scenario.application.messages <= LIMITS.recordedMessages;
  const onEvent = flags.events || tellsStories ? keep : undefined;
  const { version, ...judged } = await runScenario(scenario, { cluster: await cluster(), onEvent, signal });
  const result = { version, file, ...judged };

  if (flags.events) console.log(recordingJson(result, events));
  else console.log(flags.json ? JSON.stringify(result) : resultText(result, storyLines(result, events)));
  printWarnings(result);
  if (mismatches(result).length > 0) raiseExitStatus(EXIT.unmet);
  return result;
}

async function runFiles(files: string[], flags: RunFlags): Promise<void> {
  await withClusterOnDemand(flags, async (cluster, signal) => {
    const outcomes: FileOutcome[] = [];
    for (const file of files) {
      if (signal.aborted) break;
      try {
        outcomes.push({ file, result: await runFile(file, flags, cluster, signal) });
      } catch (error) {
        printFailure(file, error, flags.json || flags.events);
        outcomes.push({ file, error });
      }
    }
    if (flags.junit !== undefined) await writeJunit(flags.junit, outcomes);
  });
}

export function runCommand(): Command {
  const command = new Command('run')
    .description('run scenarios and print their verdicts')
    .argument('<files...>', 'scenario files in YAML or JSON, or names of shipped scenarios')
    .option('--json', 'print one JSON result a line')
    .option('--events', 'print JSON with the events too: a recording')
    .option('--junit <file>', 'also write a JUnit XML report');
  return addClusterOptions(command).action(runFiles);
}
