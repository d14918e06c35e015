import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { range } from '@/lib/range';
import { kafkaJsClient } from '@/server/clients/kafkajs/client';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { transferRecord } from '@/server/participants/bank/transfer';
import { runScenario } from '@/server/run/run';
import { type Measurement, median } from './measurement';

const ROUNDS = 7;
const TARGET = 0.6;

async function straightMs(messages: number, batchSize: number): Promise<number> {
  const began = performance.now();
  const needs = { output: false, consumer: false, transactions: false, brokerFaults: false };
  const request = {
    runId: 'bench',
    topic: DEFAULT_SCENARIO.topic,
    signal: new AbortController().signal,
    ...needs,
  };
  const session = await embeddedCluster().open(request);
  const probe = await session.connect(1);
  const client = kafkaJsClient(
    { clientId: 'bench', ports: [probe.remotePort ?? 0] },
    { fail: console.error },
  );
  probe.destroy();
  const producer = client.producer(DEFAULT_SCENARIO.producer);
  await producer.connect(session.names.input);
  for (let first = 1; first <= messages; first += batchSize) {
    const records = range(first, first + batchSize - 1).map((message) => transferRecord(message, 1));
    await producer.send(session.names.input, records);
  }
  await client.close();
  await session.close();
  return performance.now() - began;
}

async function wholePathMs(messages: number, batchSize: number): Promise<number> {
  const began = performance.now();
  await runScenario(parseScenario({ application: { messages, batchSize } }), { cluster: embeddedCluster() });
  return performance.now() - began;
}

async function compare(messages: number, batchSize: number): Promise<Measurement> {
  const rounds: [straight: number, whole: number][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push([await straightMs(messages, batchSize), await wholePathMs(messages, batchSize)]);
  }
  const measured = rounds.slice(1);
  const ratio = median(measured.map(([straight, whole]) => straight / whole));
  const perSecond = Math.round((messages * 1000) / median(measured.map(([, whole]) => whole)));
  return {
    name: `The whole path against the same producer straight to the cluster, batches of ${batchSize}`,
    figures: `${ratio.toFixed(2)} of its rate (${perSecond.toLocaleString('en')} messages a second), median of ${ROUNDS} rounds`,
    target: `${TARGET}`,
    met: ratio >= TARGET,
  };
}

export async function throughput(): Promise<Measurement[]> {
  return [await compare(3000, 1), await compare(40_000, 100)];
}
