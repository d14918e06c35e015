import { execFileSync } from 'node:child_process';
import type { ClientId } from '@/lib/core/clients/types';
import { parseScenario } from '@/lib/core/scenario/parse';
import { range } from '@/lib/range';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runScenario } from '@/server/run/run';
import { type Measurement, median } from './measurement';

const ROUNDS = 30;
const TIMES_SLOWER = 3;
const RUNS = 500;
/** Until then a virtual machine still compiles, and sizes its heap. */
const SETTLED_AFTER = 100;
const MOST_GROWTH = 1.1;

async function lostAckMs(client: ClientId, backoffMs = 100): Promise<number> {
  const producer = { 'retry.backoff.ms': backoffMs };
  const scenario = parseScenario({ client, producer, faults: [{ kind: 'lose-ack', message: 3 }] });
  const startedAt = performance.now();
  const { verdict } = await runScenario(scenario, { cluster: embeddedCluster() });
  if (verdict.log.duplicated.join() !== '3') throw new Error('The lost ack did not duplicate message 3.');
  return performance.now() - startedAt;
}

function driver(pattern: RegExp): { pid: string; megabytes: number } {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'ppid=,pid=,rss=,args='], { encoding: 'utf8' }).split(
    '\n',
  );
  const [, pid, kilobytes] =
    rows
      .map((row) => row.trim().split(/\s+/))
      .find((row) => row[0] === String(process.pid) && pattern.test(row.at(-1) ?? '')) ?? [];
  if (!pid) throw new Error('No driver is running.');
  return { pid, megabytes: Number(kilobytes) / 1024 };
}

async function speed(): Promise<Measurement> {
  const rounds: [java: number, kafkaJs: number][] = [];
  for (const _ of range(1, 2 * ROUNDS)) rounds.push([await lostAckMs('java'), await lostAckMs('kafkajs')]);
  const warm = rounds.slice(ROUNDS);
  const [java, kafkaJs] = [median(warm.map(([ms]) => ms)), median(warm.map(([, ms]) => ms))];
  return {
    name: 'Ten messages with one lost ack on a warm Java client',
    figures: `${java.toFixed(0)} ms against KafkaJS's ${kafkaJs.toFixed(0)} ms on the real clock: ${(java / kafkaJs).toFixed(1)} times`,
    target: `${TIMES_SLOWER} times at most`,
    met: java <= TIMES_SLOWER * kafkaJs,
  };
}

async function memory(client: ClientId, pattern: RegExp): Promise<Measurement> {
  const afterRuns = async (count: number): Promise<ReturnType<typeof driver>> => {
    for (const _ of range(1, count)) await lostAckMs(client, 1);
    return driver(pattern);
  };
  const before = await afterRuns(SETTLED_AFTER);
  const after = await afterRuns(RUNS);
  return {
    name: `The driver of ${client} over ${RUNS} runs`,
    figures: `${before.megabytes.toFixed(0)} to ${after.megabytes.toFixed(0)} MB resident`,
    target: `one process, and ${MOST_GROWTH} times at most`,
    met: before.pid === after.pid && after.megabytes <= MOST_GROWTH * before.megabytes,
  };
}

export async function drivers(): Promise<Measurement[]> {
  return [await speed(), await memory('java', /^Driver$/), await memory('librdkafka', /driver\.py$/)];
}
