// `npm run campaign`: draws scenarios over every feature, and holds each run to Kafka's promises.
import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { ascending } from '@/lib/collections';
import type { ClientId } from '@/lib/core/clients/types';
import { writeScenario } from '@/lib/core/scenario/write';
import { addClientOption } from '@/server/cli/cluster-options';
import { EXIT, progress, raiseExitStatus, reportFailure } from '@/server/cli/exit';
import { wholeNumber } from '@/server/cli/whole-number';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { clockFor, runnerOn } from '@/server/simulation/planned-run';
import { runCampaign, smallestShowing, type Tally } from './campaign';

interface Options {
  count: number;
  seed: number;
  client?: ClientId;
  shrink: boolean;
  defects?: true;
}

/** A simulated run never waits, so these only keep the threads fed. A real one has several processes. */
const AT_ONCE = { simulated: 8, real: 3 };
const PROGRESS_LINES = 20;
const SEEDS_SHOWN = 5;

function printTally({ fired, covered, broken, causes, defects }: Tally): void {
  const byRuns = (counts: [string, number][], heading: string): object =>
    Object.fromEntries(
      counts.sort(([, a], [, b]) => b - a).map(([name, count]) => [name, { [heading]: count }]),
    );
  console.table(byRuns(Object.entries(fired), 'fired in runs'));
  console.table(byRuns(Object.entries(causes), 'anomalies'));
  if (defects.size > 0)
    console.table(
      byRuns(
        [...defects].map(([code, seeds]) => [code, seeds.length]),
        'did harm in runs',
      ),
    );
  console.table(
    Object.fromEntries(
      Object.entries(covered).map(([promise, messages]) => [
        promise,
        { messages, 'broken by a defect': broken[promise] ?? 0 },
      ]),
    ),
  );
}

async function main({ count, seed, client = 'kafkajs', shrink, defects }: Options): Promise<void> {
  const cluster = embeddedCluster();
  const clock = clockFor(cluster, undefined, client);
  const campaign = { run: runnerOn(cluster), client, seed, count, atOnce: AT_ONCE[clock] };
  const startedAt = performance.now();
  let kindsTold = 0;
  const onProgress = ({ runs, breaches }: Tally): void => {
    for (const [kind, [first]] of [...breaches].slice(kindsTold)) progress(`Seed ${first}: ${kind}`);
    kindsTold = breaches.size;
    if (runs % Math.ceil(count / PROGRESS_LINES) === 0) progress(`${runs} of ${count} scenarios`);
  };
  const tally = await runCampaign({ ...campaign, onProgress });
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(`${tally.runs} scenarios from seed ${seed}, on ${client} and the ${clock} clock, ${seconds} s`);
  printTally(tally);
  if (tally.hanging.length > 0)
    console.log(
      `An unclean election left a transaction hanging in seed ${ascending(tally.hanging).join(', ')}.`,
    );

  for (const [what, seeds] of [...tally.breaches, ...(defects ? tally.defects : [])]) {
    const lowest = ascending(seeds).slice(0, SEEDS_SHOWN);
    console.log(`\n# ${what}\n# In ${seeds.length} runs, first those of seed ${lowest.join(', ')}`);
    if (shrink)
      console.log(writeScenario(await smallestShowing(what, { ...campaign, seed: lowest[0] as number })));
  }
  if (tally.breaches.size > 0) raiseExitStatus(EXIT.unmet);
  else console.log('No breach.');
}

const positive = wholeNumber(1, 999_999_999);

await addClientOption(new Command('campaign'))
  .option('--count <n>', 'how many scenarios to run', positive, 1000)
  .option('--seed <n>', "the first scenario's seed", positive, randomInt(1, 1_000_000))
  .option('--defects', 'also print a scenario for each defect of the client that did harm')
  .option('--no-shrink', 'name the seeds only')
  .action((options) => main(options).catch(reportFailure))
  .parseAsync();
