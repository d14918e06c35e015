import { Command } from 'commander';
import type { RunResult } from '@/lib/core/judge/types';
import { pauseProblem } from '@/lib/core/scenario/pauses';
import type { Scenario } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import type { Cluster } from '@/server/cluster/cluster';
import { runPlanned } from '@/server/simulation/planned-run';
import { addClientOption, addClockOption, addClusterOptions, type ClusterOptions } from './cluster-options';
import { progress } from './exit';
import { InputError } from './input-error';
import { eventRecorder, judgeFiles } from './judging';
import { loadScenario } from './scenario-file';
import { storyLines } from './story-text';
import { addOutputOptions, type OutputFlags, printVerdict } from './verdict-output';
import { withClusterOnDemand } from './with-cluster';

type RunFlags = ClusterOptions & OutputFlags;

async function scenarioFor(file: string, flags: RunFlags): Promise<Scenario> {
  const scenario = await loadScenario(file, flags);
  if (flags.events && scenario.application.messages > LIMITS.recordedMessages) {
    const limit = LIMITS.recordedMessages.toLocaleString('en');
    throw new InputError(`${file}: application.messages: with --events the limit is ${limit}`);
  }
  const tooSlow = pauseProblem(scenario, LIMITS.pausesMs);
  if (tooSlow) throw new InputError(`${file}: ${tooSlow}`);
  return scenario;
}

async function runFile(
  file: string,
  flags: RunFlags,
  cluster: () => Promise<Cluster>,
  signal: AbortSignal,
): Promise<RunResult> {
  const scenario = await scenarioFor(file, flags);
  const { record, recorded } = eventRecorder(flags);
  const tellsStories = !flags.json && scenario.application.messages <= LIMITS.recordedMessages;
  const onEvent = flags.events || tellsStories ? record : undefined;
  const options = { cluster: await cluster(), clock: flags.clock, onEvent, onProgress: progress, signal };
  const { version, ...judged } = await runPlanned(scenario, options);
  const result = { version, file, ...judged };
  const events = recorded();
  printVerdict(result, events, flags, () => storyLines(result, events));
  return result;
}

function runFiles(files: string[], flags: RunFlags): Promise<void> {
  return withClusterOnDemand(flags, (cluster, signal) =>
    judgeFiles({ files, inputs: files, signal }, flags, (file) => runFile(file, flags, cluster, signal)),
  );
}

export function runCommand(): Command {
  const command = new Command('run')
    .description('run scenarios and print their verdicts')
    .argument('<files...>', 'scenario files in YAML or JSON, or names of shipped scenarios');
  return addClientOption(addClockOption(addClusterOptions(addOutputOptions(command)))).action(runFiles);
}
