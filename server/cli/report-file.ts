import { progress } from './exit';
import { type Output, writeOutput } from './output-file';

type Reports = typeof import('@/components/panels/report/reports');

export function reportOutput(path: string): Output {
  return { flag: '--report', path, kind: 'HTML report' };
}

/** Does what `--report` asks for, if it was given. React is loaded only then. */
export async function writeReportFile(
  path: string | undefined,
  render: (reports: Reports) => string,
): Promise<void> {
  if (path === undefined) return;
  await writeOutput(reportOutput(path), render(await import('@/components/panels/report/reports')));
  progress(`Wrote ${path}`);
}
