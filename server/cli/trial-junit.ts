import { kindOf } from '@/lib/explain/diagnosis/diagnose';
import { findingTitle } from '@/lib/explain/wording/causes';
import { titledCells } from '@/lib/features/trial/dossier';
import { failingFindings, verdictOf } from '@/lib/features/trial/outcome';
import type { TrialCell } from '@/lib/features/trial/types';
import { cellText, trialGapTexts, trialSentence } from '@/lib/features/trial/wording';
import { translatorFor } from '@/lib/i18n';
import type { JunitCase } from './junit';
import { findingText, type Told } from './trial-text';

const t = translatorFor('en', 'messages');

function caseOf(name: string, cell: TrialCell, told: Told): JunitCase {
  const run = told.runs.get(cell.run ?? 0);
  const text = cellText(t, cell);
  const base = { name, durationMs: run?.result.durationMs };
  if (cell.state === 'clean' || cell.state === 'allowed') return { ...base, output: text };
  if (cell.state === 'not-judged')
    return { ...base, error: cell.reason?.split('\n')[0] ?? text, details: cell.reason };
  if (cell.state !== 'broken')
    return { ...base, isSkipped: true, output: [text, cell.reason].filter(Boolean).join(': ') };
  const kinds = run ? failingFindings(run).map(kindOf) : [];
  const findings = told.trial.findings.filter((one) => !one.isAllowed && kinds.includes(kindOf(one)));
  return {
    ...base,
    failure: [text, ...findings.map((finding) => findingTitle(t, finding))].join('. '),
    details: findings.map((finding) => findingText(finding, told).join('\n')).join('\n\n'),
  };
}

/** One for each cell, and a skipped one for each gap. */
export function trialCases(told: Told): JunitCase[] {
  const { trial } = told;
  const cells = titledCells(t, trial).map(({ title, cell }) => caseOf(title, cell, told));
  // Where no fault fired, every cell is skipped, and a CI would show that as green.
  const isSilent = verdictOf(trial) === 'not-judged' && cells.every(({ error }) => error === undefined);
  return [
    ...cells,
    ...(isSilent ? [{ name: t('report.verdict'), error: trialSentence(t, trial) }] : []),
    ...trialGapTexts(t, trial).map((gap) => ({ name: `${t('search.notCovered')}: ${gap}`, isSkipped: true })),
  ];
}
