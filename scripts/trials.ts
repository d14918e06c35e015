// `npm run trials [-- NAME...]`: puts each service of examples/trials on trial. Its bug must be found, and its cured
// twin must pass.
import { Argument, Command, Option } from 'commander';
import pLimit from 'p-limit';
import { median } from '@/bench/measurement';
import { range } from '@/lib/range';
import { EXIT, progress, raiseExitStatus, reportFailure } from '@/server/cli/exit';
import { wholeNumber } from '@/server/cli/whole-number';
import {
  anomaliesIn,
  EXAMPLES,
  type ExampleName,
  type ExampleRunner,
  prepareExample,
  TWINS,
  type Twin,
} from './example-trials';

interface Flags {
  times: number;
  cluster: string;
  atOnce: number;
  idle: string;
}

interface Outcome {
  name: ExampleName;
  twin: Twin;
  right: boolean;
  seconds: number;
}

const NAMES = Object.keys(EXAMPLES) as ExampleName[];

async function tryTwin(name: ExampleName, run: ExampleRunner, twin: Twin, flags: Flags): Promise<Outcome> {
  const ending = await run(twin, 'trial', '--json', '--cluster', flags.cluster, '--idle', flags.idle);
  const { status, seconds } = ending;
  const found = anomaliesIn(ending);
  const right =
    twin === 'bug' ? status === EXIT.unmet && found.includes(EXAMPLES[name].anomaly) : status === EXIT.done;
  const what = `exit ${status}, found ${found.join(' and ') || 'nothing'}`;
  console.log(`${right ? 'right ' : 'MISSED'} ${name}, ${twin}: ${what}, in ${seconds.toFixed(0)} s`);
  if (!right) {
    progress(ending.stderr + ending.stdout);
    raiseExitStatus(EXIT.unmet);
  }
  return { name, twin, right, seconds };
}

function tally(outcomes: Outcome[]): string {
  const seconds = median(outcomes.map((outcome) => outcome.seconds));
  return `${outcomes.filter(({ right }) => right).length} of ${outcomes.length}, median ${seconds.toFixed(0)} s`;
}

function printTable(names: ExampleName[], outcomes: Outcome[], cluster: string): void {
  const rows = names.map((name) => [
    name,
    ...TWINS.map((twin) => tally(outcomes.filter((each) => each.name === name && each.twin === twin))),
  ]);
  const heading = [`On the ${cluster} cluster`, 'Bug found', 'Cure passed'];
  console.log();
  for (const cells of [heading, heading.map(() => '---'), ...rows]) console.log(`| ${cells.join(' | ')} |`);
}

async function main(chosen: ExampleName[], flags: Flags): Promise<void> {
  const names = chosen.length > 0 ? chosen : NAMES;
  const runners: [ExampleName, ExampleRunner][] = [];
  for (const name of names) {
    progress(`Building ${name}`);
    runners.push([name, await prepareExample(name)]);
  }
  const limit = pLimit(flags.atOnce);
  const round = (): Promise<Outcome>[] =>
    runners.flatMap(([name, run]) => TWINS.map((twin) => limit(tryTwin, name, run, twin, flags)));
  printTable(names, await Promise.all(range(1, flags.times).flatMap(round)), flags.cluster);
}

await new Command('trials')
  .addArgument(new Argument('[names...]', 'only these').choices(NAMES))
  .option('--times <count>', 'how often to try each bug and each cure', wholeNumber(1, 1000), 1)
  .addOption(new Option('--cluster <kind>').choices(['embedded', 'local']).default('embedded'))
  .option('--at-once <count>', 'how many trials run side by side', wholeNumber(1, 64), 1)
  // No example pauses for longer between two steps of its work.
  .option('--idle <time>', 'as for acklab trial', '500ms')
  .action((names, flags) => main(names, flags).catch(reportFailure))
  .parseAsync();
