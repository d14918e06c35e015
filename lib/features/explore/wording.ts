import type { Scenario } from '@/lib/core/scenario/types';
import { findingTitle } from '@/lib/explain/wording/causes';
import type { Translator } from '@/lib/i18n';
import type { Exploration } from './explore';
import type { Counterexample } from './shrink';

export function gapTexts(
  t: Translator,
  { notCovered, planned, tried, notJudged, budget }: Exploration,
): string[] {
  const values = { ...budget, left: planned - tried - notJudged, notJudged };
  return notCovered.map((gap) => t(`search.gap.${gap}`, values));
}

export function titledScenario(t: Translator, { scenario, finding }: Counterexample): Scenario {
  return { ...scenario, title: findingTitle(t, finding) };
}

export function fileNameOf({ finding: { list, cause } }: Counterexample): string {
  return `${list === 'writtenDespiteError' ? 'stored-despite-error' : list}-${cause}.yaml`;
}
