import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { range } from '@/lib/range';
import { PACKAGE_ROOT } from '@/server/package-root';
import { type Measurement, median } from './measurement';

const EMBEDDED_ROUNDS = 5;
const TIMES_FASTER = 25;

/** From the start of a new acklab process to the moment it prints its verdict. */
async function timeToVerdict(cluster: string): Promise<number> {
  const args = [join(PACKAGE_ROOT, 'bin', 'acklab.js'), 'run', 'retry-lose-ack', '--cluster', cluster];
  const startedAt = performance.now();
  const running = promisify(execFile)(process.execPath, args);
  let elapsedMs = Number.NaN;
  running.child.stdout?.once('data', () => {
    elapsedMs = performance.now() - startedAt;
  });
  await running;
  return elapsedMs;
}

export async function firstVerdict(): Promise<Measurement[]> {
  const rounds: number[] = [];
  for (const _ of range(1, EMBEDDED_ROUNDS)) rounds.push(await timeToVerdict('embedded'));
  const embeddedMs = median(rounds);
  // The first start may have to fetch Kafka, which is not what is being compared.
  const localMs = Math.min(await timeToVerdict('local'), await timeToVerdict('local'));
  const ratio = localMs / embeddedMs;
  return [
    {
      name: 'First verdict',
      figures: `embedded ${embeddedMs.toFixed(0)} ms, cold local cluster ${localMs.toFixed(0)} ms: ${ratio.toFixed(1)} times faster`,
      target: `more than ${TIMES_FASTER} times faster`,
      met: ratio > TIMES_FASTER,
    },
  ];
}
