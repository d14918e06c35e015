// Runs random programs of raw requests on the embedded cluster and on Apache Kafka, and compares the answers.
import { randomInt } from 'node:crypto';
import { Command, Option } from 'commander';
import { EXIT, progress, raiseExitStatus, reportFailure } from '@/server/cli/exit';
import { wholeNumber } from '@/server/cli/whole-number';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { localCluster } from '@/server/cluster/local/local-cluster';
import { type Campaign, type Findings, runCampaign } from '@/tests/kafka/conformance/campaign';
import { PROGRAMS } from '@/tests/kafka/conformance/programs';

const PROGRESS_EVERY = 100;

const positive = wholeNumber(1, 999_999_999);

async function main({ count, seed, family }: Pick<Campaign, 'count' | 'seed' | 'family'>): Promise<void> {
  const kafka = await localCluster({ progress });
  const startedAt = performance.now();
  let [shown, told] = [0, 0];
  const onProgress = ({ programs, differences }: Findings): void => {
    for (const difference of differences.slice(told)) console.log(`${difference}\n`);
    told = differences.length;
    if (programs < shown + PROGRESS_EVERY) return;
    shown += PROGRESS_EVERY;
    progress(`${shown} of ${count} programs, ${differences.length} with a difference`);
  };
  const campaign = { embedded: embeddedCluster(), kafka, seed, count, family, onProgress };
  const { programs, steps, answers, differences } = await runCampaign(campaign).finally(() => kafka.close());
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(
    `${programs} programs from seed ${seed}, ${steps} steps, ${seconds} s, Apache Kafka ${kafka.kafkaVersion}`,
  );
  console.table(answers);
  console.log(differences.length === 0 ? 'No difference.' : `${differences.length} with a difference.`);
  if (differences.length > 0) raiseExitStatus(EXIT.unmet);
}

await new Command('conformance')
  .option('--count <n>', 'how many programs to run', positive, 100)
  .option('--seed <n>', "the first program's seed", positive, randomInt(1, 1_000_000))
  .addOption(new Option('--family <name>', 'only programs of this kind').choices(Object.keys(PROGRAMS)))
  .action((options) => main(options).catch(reportFailure))
  .parseAsync();
