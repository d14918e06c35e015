import type { Translator } from '@/lib/i18n';
import { countOf, tallyOf, verdictOf } from './outcome';
import type { Trial, TrialCell, TrialFinding } from './types';

/** The gaps that a pass must not hide: a flag would close each. */
const UNSEEN = ['ledger', 'accepted', 'identity', 'other-topics', 'budget'] as const;

const LOG_LINES = { shown: 20, beforeSignal: 10 };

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
  const sentence = t(`trial.verdict.${verdict}`, { ...counts, survived: countOf(trial, 'clean', 'allowed') });
  const unseen = UNSEEN.filter((gap) => verdict === 'passed' && trial.notCovered.includes(gap));
  if (unseen.length === 0) return sentence;
  const list = unseen.map((gap) => t(`service.unseen.${gap}`, { skipped: countOf(trial, 'skipped') }));
  return `${sentence} ${t('service.unseen.sentence', { list: list.join('; ') })}`;
}

/** Such as "1 fault, 4 messages". */
export function findingSize(t: Translator, { scenario }: TrialFinding): string {
  return t('service.size', { faults: scenario.faults.length, messages: scenario.application.messages });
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

/** The lines around the first time that an instance was signalled or ended, or else the last. */
export function logExcerpt(log: string[]): string[] {
  const turn = log.findIndex((line) => line.startsWith('[acklab] '));
  const latest = log.length - LOG_LINES.shown;
  const from = Math.max(0, turn < 0 ? latest : Math.min(latest, turn - LOG_LINES.beforeSignal));
  const to = from + LOG_LINES.shown;
  return [...(from > 0 ? ['…'] : []), ...log.slice(from, to), ...(to < log.length ? ['…'] : [])];
}
