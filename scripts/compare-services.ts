// `npm run compare-services [-- NAME...]`: each example service on the embedded cluster and on Apache Kafka, as a table
// for docs/clients.md.
import { Argument, Command } from 'commander';
import { EXIT, progress, raiseExitStatus, reportFailure } from '@/server/cli/exit';
import { findingsText } from '@/server/cli/result-text';
import type { Cluster } from '@/server/cluster/cluster';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { localCluster } from '@/server/cluster/local/local-cluster';
import { buildService, judgeService, SERVICES, type ServiceName, TRIALS } from './example-services';

const NAMES = Object.keys(SERVICES) as ServiceName[];

async function outcomeOn(cluster: Cluster, name: ServiceName, faults: object[]): Promise<string> {
  try {
    const { verdict, received, warnings, faults: planned } = await judgeService(cluster, name, faults);
    if (planned.some(({ fired }) => !fired)) throw new Error('The fault did not fire.');
    const findings = findingsText(verdict.log) || 'each once, in order';
    return [findings, `read ${received.join(' ')}`, ...warnings.map(({ code }) => code)].join('; ');
  } catch (error) {
    progress(`${name}, on the ${cluster.kind} cluster: ${(error as Error).message}`);
    raiseExitStatus(EXIT.unmet);
    return 'not judged';
  }
}

async function main(chosen: ServiceName[]): Promise<void> {
  const names = chosen.length > 0 ? chosen : NAMES;
  for (const name of names) buildService(name);
  const kafka = await localCluster({ progress });
  const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  const heading = [`Embedded, and Apache Kafka ${kafka.kafkaVersion}`, ...Object.keys(TRIALS)];
  printRow(heading);
  printRow(heading.map(() => '---'));
  try {
    for (const name of names) {
      const cells: string[] = [name];
      for (const faults of Object.values(TRIALS)) {
        const ours = await outcomeOn(embeddedCluster(), name, faults);
        const theirs = await outcomeOn(kafka, name, faults);
        if (ours !== theirs) raiseExitStatus(EXIT.unmet);
        cells.push(ours === theirs ? ours : `DIFFERENT. Embedded: ${ours}. Kafka: ${theirs}`);
      }
      printRow(cells);
    }
  } finally {
    await kafka.close();
  }
}

await new Command('compare-services')
  .addArgument(new Argument('[names...]', 'only these').choices(NAMES))
  .action((names) => main(names).catch(reportFailure))
  .parseAsync();
