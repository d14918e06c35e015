import { findingTitle } from '@/lib/explain/wording/causes';
import { explainedCells } from '@/lib/features/trial/dossier';
import { cellsOf, PLACES } from '@/lib/features/trial/outcome';
import type { ServiceRun, Trial, TrialFinding } from '@/lib/features/trial/types';
import {
  cellText,
  findingSize,
  logExcerpt,
  repeatsText,
  trialGapTexts,
  trialSentence,
} from '@/lib/features/trial/wording';
import { translatorFor } from '@/lib/i18n';
import { columns, indented } from './columns';
import type { Program } from './program';
import { repeatCommand } from './repeat-command';
import { groupLines, printable } from './result-text';
import { findingLines } from './story-text';

const t = translatorFor('en', 'messages');

/** A finished trial, with all that its outputs need. */
export interface Told {
  program: Program;
  trial: Trial;
  /** By number. One without a verdict is missing. */
  runs: Map<number, ServiceRun>;
}

function tableLines({ baseline, rows }: Trial): string[] {
  const table = [
    ['', ...PLACES.map((place) => (rows.length > 0 ? t(`trial.place.${place}`) : ''))],
    [t('trial.baseline'), cellText(t, baseline)],
    ...rows.map(({ name, cells }) => [
      t(`trial.row.${name}`),
      ...PLACES.map((place) => cellText(t, cells[place])),
    ]),
  ];
  return columns(table).filter(Boolean);
}

export function findingText(finding: TrialFinding, { program, runs }: Told): string[] {
  const run = runs.get(finding.run);
  const size = findingSize(t, { ...finding, scenario: run?.result.scenario ?? finding.scenario });
  const title = `${findingTitle(t, finding)} (${size})`;
  const repeat = ['Repeat it with:', `  ${repeatCommand(program, finding.scenario)}`];
  if (!run || finding.isAllowed) return [`Allowed. ${title}`, ...indented(repeat, 3)];
  const log = logExcerpt(run.log);
  const lines = [
    repeatsText(t, finding),
    ...findingLines(run.view, finding),
    "The service's log:",
    ...indented(log),
    ...repeat,
  ];
  return [title, ...indented(lines, 3)];
}

function reasonLines(trial: Trial): string[][] {
  return explainedCells(t, trial).map(({ title, cell }) => [
    `${title}: ${t(`trial.state.${cell.state}`)}.`,
    ...indented(cell.reason?.split('\n') ?? []),
  ]);
}

/** The trial as `acklab trial` prints it for people. The verdict comes last, where a terminal leaves it in sight. */
export function trialText(told: Told): string {
  const { trial, runs } = told;
  const { result } = runs.get(trial.baseline.run ?? 0) ?? {};
  const learnt = result && [
    `Without a fault: ${result.sent} messages, ${result.environment.client}, the ${result.environment.cluster} cluster, ${result.durationMs} ms`,
    ...indented(groupLines(result)),
  ];
  const gaps = trialGapTexts(t, trial).map((gap) => `  - ${gap}`);
  const paragraphs = [
    learnt ?? [],
    cellsOf(trial).length > 0 ? tableLines(trial) : [],
    ...trial.findings.map((finding, index) =>
      findingText(finding, told).map((line, at) => (at === 0 ? `${index + 1}. ${line}` : line)),
    ),
    ...reasonLines(trial),
    gaps.length > 0 ? [`${t('search.notCovered')}:`, ...gaps] : [],
    [trialSentence(t, trial)],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) =>
      lines
        .flatMap((line) => line.split('\n'))
        .map(printable)
        .join('\n'),
    )
    .join('\n\n');
}
