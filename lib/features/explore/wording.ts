import type { Scenario } from '@/lib/core/scenario/types';
import { findingTitle } from '@/lib/explain/wording/causes';
import { isSteady, repeatText } from '@/lib/features/keep/repeat';
import type { Translator } from '@/lib/i18n';
import type { Exploration } from './explore';
import { LONGEST_PAUSE_MS } from './probe';
import type { Counterexample } from './shrink';

export function coverageTexts(t: Translator, { covered }: Exploration): string[] {
  const { messages, faults, singles, pairs, triples } = covered;
  return [
    t('search.covered.singles', { ...singles, faults, messages }),
    t('search.covered.pairs', pairs),
    t('search.covered.triples', triples),
  ];
}

/** Empty for a counter-example that gave the same verdict each time. */
export function timingText(t: Translator, found: Counterexample): string {
  const texts = [!found.repeatable && t('search.unrepeatable'), !isSteady(found) && repeatText(t, found)];
  return texts.filter(Boolean).join(' ');
}

export function gapTexts(
  t: Translator,
  { notCovered, planned, tried, notJudged, budget, clock }: Exploration,
): string[] {
  const values = {
    ...budget,
    left: planned - tried - notJudged,
    notJudged,
    pauseMs: LONGEST_PAUSE_MS[clock],
  };
  return notCovered.map((gap) => t(`search.gap.${gap}`, values));
}

export function titledScenario(t: Translator, { scenario, finding }: Counterexample): Scenario {
  return { ...scenario, title: findingTitle(t, finding) };
}

export function fileNameOf({ finding: { list, cause } }: Pick<Counterexample, 'finding'>): string {
  return `${list === 'writtenDespiteError' ? 'stored-despite-error' : list}-${cause}.yaml`;
}
