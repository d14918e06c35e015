import type { Translator } from '@/lib/i18n';
import { countOf, tallyOf, verdictOf } from './outcome';
import type { Trial, TrialCell, TrialFinding } from './types';

/** Such as "2 lost", or "intact". */
export function cellText(t: Translator, { state, harms }: TrialCell): string {
  const counted = harms.map(({ harm, count }) => t(`trial.harm.${harm}`, { count })).join(', ');
  if (state === 'broken') return counted;
  return counted && (state === 'allowed' || state === 'clean')
    ? t(`trial.noted.${state}`, { counted })
    : t(`trial.state.${state}`);
}

export function trialSentence(t: Translator, trial: Trial): string {
  const verdict = verdictOf(trial);
  if (trial.baseline.state === 'broken') return t('trial.brokenWithoutFault');
  if (trial.failure !== undefined) return t('trial.noFaultTried');
  const counts = { ...tallyOf(trial), broken: countOf(trial, 'broken'), allowed: countOf(trial, 'allowed') };
  return t(`trial.verdict.${verdict}`, { ...counts, survived: countOf(trial, 'clean', 'allowed') });
}

export function repeatsText(t: Translator, { shown }: TrialFinding): string {
  return t(shown.times === shown.of ? 'trial.shown.always' : 'trial.shown.sometimes', shown);
}

export function trialGapTexts(t: Translator, trial: Trial): string[] {
  const counts = {
    skipped: countOf(trial, 'skipped'),
    notJudged: countOf(trial, 'not-judged'),
    notFired: countOf(trial, 'not-fired'),
  };
  return trial.notCovered.map((gap) => t(`trial.gap.${gap}`, counts));
}
