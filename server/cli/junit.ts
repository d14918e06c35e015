import { writeFile } from 'node:fs/promises';
import { mismatches } from '@/lib/judge/expectation';
import type { RunResult } from '@/lib/judge/types';
import { InputError } from './input-error';
import { mismatchText, printable, resultText } from './result-text';

export type FileOutcome = { file: string; result: RunResult } | { file: string; error: unknown };

/** One test case a file. An unmet `expect` is a failure, and a file without a verdict an error. */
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
    if (unmet.length > 0) testCase.failure(unmet.join('; '));
  }
  await writeFile(path, report.build()).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path}: the JUnit report could not be written (${error.code})`);
  });
}
