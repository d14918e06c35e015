import { range } from '@/lib/range';
import { type Ending, prepareExample, TWINS } from '@/scripts/example-trials';
import { EXIT } from '@/server/cli/exit';
import { type Measurement, median } from './measurement';

const PLAIN_ROUNDS = 3;
const MOST_TIMES = 30;
/** Its commits come on a timer, and those of the other by hand. */
const WORKERS = ['offset-store', 'commit-first'] as const;

/** A trial that ends early, or with the wrong verdict, would look fast. */
function secondsOf({ status, seconds, stderr }: Ending, expected: number): number {
  if (status !== expected) throw new Error(`acklab ended with status ${status}, not ${expected}:\n${stderr}`);
  return seconds;
}

export async function trial(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const name of WORKERS) {
    const run = await prepareExample(name);
    for (const twin of TWINS) {
      const rounds: number[] = [];
      for (const _ of range(1, PLAIN_ROUNDS))
        rounds.push(secondsOf(await run(twin, 'proxy', '--port', '0'), EXIT.done));
      const plainSeconds = median(rounds);
      const trialSeconds = secondsOf(await run(twin, 'trial'), twin === 'bug' ? EXIT.unmet : EXIT.done);
      const ratio = trialSeconds / plainSeconds;
      measurements.push({
        name: `Trial of the Python worker ${name}, ${twin}`,
        figures: `${trialSeconds.toFixed(1)} s against ${plainSeconds.toFixed(1)} s without faults: ${ratio.toFixed(1)} times`,
        target: `at most ${MOST_TIMES} times`,
        met: ratio <= MOST_TIMES,
      });
    }
  }
  return measurements;
}
