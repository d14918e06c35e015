import { mismatches, obstacleOf } from '@/lib/core/judge/expectation';
import type { RunResult } from '@/lib/core/judge/types';
import { type Output, writeOutput } from './output-file';
import { mismatchText, printable, resultText } from './result-text';

export type FileOutcome = { file: string; result: RunResult } | { file: string; error: unknown };

export interface JunitCase {
  name: string;
  durationMs?: number;
  /** One line each. With neither, and unless it is skipped, it has passed. */
  failure?: string;
  error?: string;
  /** Of the failure or the error. */
  details?: string;
  isSkipped?: boolean;
  output?: string;
}

export function junitOutput(path: string): Output {
  return { flag: '--junit', path, kind: 'JUnit report' };
}

/** An unmet `expect` is a failure, and a file that could not be judged an error. */
export function fileCase(outcome: FileOutcome): JunitCase {
  const name = outcome.file;
  if ('error' in outcome) return { name, error: (outcome.error as Error).message };
  const { result } = outcome;
  const unmet = mismatches(result).map((mismatch) => mismatchText(mismatch, result));
  return {
    name,
    durationMs: result.durationMs,
    output: resultText(result),
    error: obstacleOf(result)?.message,
    failure: unmet.join('; ') || undefined,
  };
}

/** For a CDATA section, in which the library escapes only the first `]]>`. */
function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n').replaceAll(']]>', ']] >');
}

export async function writeJunit(path: string, cases: JunitCase[], suiteName = 'acklab'): Promise<void> {
  const report = (await import('junit-report-builder')).default.newBuilder();
  const suite = report.testSuite().name(suiteName);
  for (const { name, durationMs, failure, error, details, isSkipped, output } of cases) {
    const testCase = suite.testCase().className(suiteName).name(printable(name));
    if (durationMs !== undefined) testCase.time(durationMs / 1000);
    if (output !== undefined) testCase.standardOutput(printableLines(output));
    if (error !== undefined) testCase.error(printable(error), undefined, details && printableLines(details));
    else if (failure !== undefined)
      testCase.failure(printable(failure)).stacktrace(printableLines(details ?? ''));
    else if (isSkipped) testCase.skipped();
  }
  await writeOutput(junitOutput(path), report.build());
}
