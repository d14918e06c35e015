import { accountOf } from '@/lib/explain/wording/account';
import { findingTitle } from '@/lib/explain/wording/causes';
import { cellsOf, countOf, tallyOf, verdictOf } from '@/lib/features/trial/outcome';
import type { TrialCell } from '@/lib/features/trial/types';
import { trialGapTexts, trialSentence } from '@/lib/features/trial/wording';
import { translatorFor } from '@/lib/i18n';
import type { ProxyResult } from './proxy-result';
import { repeatCommand } from './repeat-command';
import type { Told } from './trial-text';

const t = translatorFor('en', 'messages');

function coverageOf(cells: TrialCell[], faults: number): { tried: number; of: number } {
  const ofSize = cells.filter((cell) => cell.faults.length === faults && cell.state !== 'same');
  const tried = ofSize.filter(({ state }) => ['clean', 'allowed', 'broken', 'not-fired'].includes(state));
  return { tried: tried.length, of: ofSize.length };
}

/** The fields of `acklab explore --json`, and those that only a trial has. */
export function trialJson({ program, trial, runs }: Told, cluster: string): string {
  const { file, flags } = program;
  const baseline = runs.get(trial.baseline.run ?? 0)?.result;
  const cells = cellsOf(trial);
  const texts = trialGapTexts(t, trial);
  const tally = tallyOf(trial);
  const counterexamples = trial.findings.map((finding) => {
    const run = runs.get(finding.run);
    const result = run?.result as ProxyResult | undefined;
    const { times, of } = finding.shown;
    return {
      scenario: { ...finding.scenario, title: findingTitle(t, finding) },
      verdict: result?.verdict,
      anomaly: finding.list,
      cause: finding.cause,
      repeatable: times === of,
      timingDecides: times < of || JSON.stringify(finding.scenario.expect).includes('"any"'),
      warnings: result?.warnings,
      allowed: finding.isAllowed,
      ids: result?.ids,
      command: repeatCommand(program, finding.scenario),
      log: run?.log,
      explanation: run && accountOf(t, run.view, finding),
    };
  });
  return JSON.stringify({
    version: 1,
    file,
    cluster,
    clock: 'real',
    ...tally,
    unfired: countOf(trial, 'not-fired'),
    notJudged: countOf(trial, 'not-judged'),
    budget: { plans: flags.plans ?? tally.planned, seconds: null },
    counterexamples,
    covered: {
      messages: baseline?.sent ?? 0,
      faults: trial.rows.length,
      singles: coverageOf(cells, 1),
      pairs: coverageOf(cells, 2),
      triples: { tried: 0 },
    },
    notCovered: trial.notCovered.map((code, index) => ({ code, message: texts[index] })),
    outcome: verdictOf(trial),
    sentence: trialSentence(t, trial),
    groups: baseline?.groups ?? [],
    table: trial.rows,
    ...(trial.failure !== undefined && { error: { code: 'not-judged', message: trial.failure } }),
  });
}
