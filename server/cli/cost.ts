import { Command } from 'commander';
import {
  CONDITION_RANGES,
  type Conditions,
  type CostResult,
  DEFAULT_CONDITIONS,
  type Price,
} from '@/lib/features/cost/types';
import { clientName, conditionsText, modeName, originText } from '@/lib/features/cost/wording';
import { translatorFor } from '@/lib/i18n';
import { DEFAULT_ROUNDS, measureCost } from '@/server/cost/measure';
import { addClientOption, addClusterOptions, type ClusterOptions } from './cluster-options';
import { progress } from './exit';
import { wholeNumber } from './whole-number';
import { withCluster } from './with-cluster';

interface CostFlags extends ClusterOptions, Conditions {
  json?: boolean;
  rounds: number;
}

const t = translatorFor('en');

const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 4 });

function timingCells(price: Price | undefined): string[] {
  if (!price) return ['-', '-', '-', '-'];
  const { ratio, messagesPerSecond, latencyMs } = price;
  const share = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 2 });
  const spread = `${share(ratio.median)} (${share(ratio.min)} to ${share(ratio.max)})`;
  return [spread, ...[messagesPerSecond.median, latencyMs.p50, latencyMs.p99].map(figure)];
}

function aligned(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column))))
      .join('  '),
  );
}

function costText({ environment, conditions, traffic, timing }: CostResult): string {
  const timed = timing ? ['Share of acks=all (range)', 'Messages/s', 'p50 ms', 'p99 ms'] : [];
  const rows = traffic.map(({ mode, requestsPerMessage, bytesPerMessage }) => [
    modeName(t, mode),
    figure(requestsPerMessage),
    figure(bytesPerMessage),
    ...(timing ? timingCells(timing.prices.find((price) => price.mode === mode)) : []),
  ]);
  return [
    `${clientName(environment.client)} on the ${environment.cluster} cluster: ${conditionsText(t, conditions)}.`,
    '',
    ...aligned([['', 'Requests/message', 'Bytes/message', ...timed], ...rows]),
    '',
    originText(t, timing),
    ...(timing ? [t('cost.ownClient'), t('cost.noAck')] : []),
    ...(timing && timing.prices.length < traffic.length ? [`-: ${t('cost.tooLong')}.`] : []),
  ].join('\n');
}

async function cost(flags: CostFlags): Promise<void> {
  const { roundTripMs, batchSize, sendsAtOnce, rounds, client = 'kafkajs' } = flags;
  const result = await withCluster(flags, (cluster, signal) =>
    measureCost({
      cluster,
      client,
      conditions: { roundTripMs, batchSize, sendsAtOnce },
      rounds,
      signal,
      onFetch: progress,
      onProgress: (reached) => progress(t('cost.progress', { ...reached })),
    }),
  );
  console.log(flags.json ? JSON.stringify(result) : costText(result));
}

export function costCommand(): Command {
  const condition = (name: keyof Conditions): [(text: string) => number, number] => [
    wholeNumber(...CONDITION_RANGES[name]),
    DEFAULT_CONDITIONS[name],
  ];
  const command = new Command('cost')
    .description('measure what each guarantee costs; timings need Apache Kafka')
    .option('--json', 'print the result as JSON')
    .option('--round-trip-ms <ms>', 'time added between client and brokers', ...condition('roundTripMs'))
    .option('--batch-size <messages>', 'messages in one send()', ...condition('batchSize'))
    .option('--sends-at-once <count>', 'send() calls kept unresolved', ...condition('sendsAtOnce'))
    .option('--rounds <count>', 'timed rounds after the warm-up', wholeNumber(1, 100), DEFAULT_ROUNDS);
  return addClientOption(addClusterOptions(command)).action(cost);
}
