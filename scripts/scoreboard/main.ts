// `npm run scoreboard`: every client in examples/ against every fault, for the What-if page and docs/scoreboard.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { Argument, Command, Option } from 'commander';
import pLimit from 'p-limit';
import { outcomeOf, sideOf } from '@/lib/features/scoreboard/cells';
import { COLUMNS, type Column, PRESETS } from '@/lib/features/scoreboard/types';
import { EXIT, progress, raiseExitStatus, reportFailure } from '@/server/cli/exit';
import { wholeNumber } from '@/server/cli/whole-number';
import { withCluster } from '@/server/cli/with-cluster';
import { buildClient, CLIENT_NAMES, type ClientName, clientNamed } from '../example-clients';
import { MANUAL, withScoreboard } from './manual';
import { needsBrokerFaults, type Play, play } from './play';
import { readRecording, scoresOf, storeScores } from './recording';

const ALL_COLUMNS: Column[] = Object.values(COLUMNS).flat();
/** As many as the local cluster takes. Most of a run is waiting. */
const AT_ONCE = 4;
const MOST_RUNS = 100;

interface Flags {
  faults: Column[];
  runs: number;
  resume?: boolean;
  check?: 'embedded' | 'local';
}

const titleOf = ({ name, preset, column }: Play): string => `${name}, ${preset}, ${column}`;

/** Those with broker faults come last, since each needs the cluster to itself. */
function cellsOf(names: ClientName[], columns: Column[]): Play[] {
  return columns
    .flatMap((column) => names.flatMap((name) => PRESETS.map((preset) => ({ name, preset, column }))))
    .filter(
      ({ name, preset, column }) =>
        preset === 'defaults' || clientNamed(name).safest[sideOf(column)].length > 0,
    )
    .sort((a, b) => Number(needsBrokerFaults(a)) - Number(needsBrokerFaults(b)));
}

/** Each run is stored at once, and all cells get one before any gets another, so an interruption costs little. */
async function record(cells: Play[], { runs, resume }: Flags): Promise<void> {
  const kept = new Map(
    cells.map((cell) => [cell, resume ? scoresOf(cell).filter(({ notJudged }) => !notJudged) : []]),
  );
  await withCluster({ cluster: 'local' }, async (cluster, signal) => {
    for (let round = 1; round <= runs; round++) {
      const due = [...kept].filter(([, scores]) => scores.length < round);
      await pLimit(AT_ONCE).map(due, async ([cell, scores]) => {
        signal.throwIfAborted();
        const { score, software } = await play(cluster, cell, signal);
        scores.push(score);
        storeScores(cell, scores, { software, kafka: cluster.kafkaVersion });
        progress(`${round}/${runs} ${titleOf(cell)}: ${score.notJudged ?? outcomeOf(score)}`);
      });
    }
  }).finally(() => writeFileSync(MANUAL, withScoreboard(readFileSync(MANUAL, 'utf8'), readRecording())));
}

/** One run of each, against the recording. */
function check(cells: Play[], kind: Flags['check']): Promise<unknown> {
  return withCluster({ cluster: kind }, (cluster, signal) =>
    pLimit(AT_ONCE).map(cells, async (cell) => {
      signal.throwIfAborted();
      const { score, log } = await play(cluster, cell, signal);
      const [outcome, recorded] = [outcomeOf(score), scoresOf(cell).map(outcomeOf)];
      if (recorded.includes(outcome)) return console.log(`${titleOf(cell)}: ${outcome}`);
      console.log(`${titleOf(cell)}: ${score.notJudged ?? outcome}, but recorded as ${recorded.join(', ')}`);
      progress(log.join('\n'));
      raiseExitStatus(EXIT.unmet);
    }),
  );
}

async function main(chosen: ClientName[], flags: Flags): Promise<void> {
  const names = chosen.length > 0 ? chosen : CLIENT_NAMES;
  for (const name of names) buildClient(name);
  const cells = cellsOf(names, flags.faults);
  await (flags.check ? check(cells, flags.check) : record(cells, flags));
}

await new Command('scoreboard')
  .description('record the scoreboard on Apache Kafka')
  .addArgument(new Argument('[clients...]', 'only these').choices(CLIENT_NAMES))
  .addOption(new Option('--faults <faults...>', 'only these').choices(ALL_COLUMNS).default(ALL_COLUMNS))
  .option('--runs <count>', 'for each cell', wholeNumber(1, MOST_RUNS), 3)
  .option('--resume', 'keep the recorded runs that have a verdict, and make only those that are missing')
  .addOption(
    new Option(
      '--check <cluster>',
      'record nothing, and fail on an outcome that the recording lacks',
    ).choices(['embedded', 'local']),
  )
  .action((names, flags) => main(names, flags).catch(reportFailure))
  .parseAsync();
