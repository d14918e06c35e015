import { mismatches, obstacleOf } from '@/lib/core/judge/expectation';
import type { RunResult } from '@/lib/core/judge/types';
import { type Output, writeOutput } from './output-file';
import { mismatchText, printable, resultText } from './result-text';

export type FileOutcome = { file: string; result: RunResult } | { file: string; error: unknown };

export function junitOutput(path: string): Output {
  return { flag: '--junit', path, kind: 'JUnit report' };
}

/** One test case a file. An unmet `expect` is a failure, and a file that could not be judged an error. */
export async function writeJunit(path: string, outcomes: FileOutcome[]): Promise<void> {
  const report = (await import('junit-report-builder')).default.newBuilder();
  const suite = report.testSuite().name('acklab');
  for (const outcome of outcomes) {
    const testCase = suite.testCase().className('acklab').name(printable(outcome.file));
    if ('error' in outcome) {
      testCase.error(printable((outcome.error as Error).message));
      continue;
    }
    const { result } = outcome;
    const unmet = mismatches(result).map((mismatch) => mismatchText(mismatch, result));
    testCase.time(result.durationMs / 1000).standardOutput(resultText(result));
    const obstacle = obstacleOf(result);
    if (obstacle) testCase.error(obstacle.message);
    else if (unmet.length > 0) testCase.failure(unmet.join('; '));
  }
  await writeOutput(junitOutput(path), report.build());
}
