import type { Translator } from '@/lib/i18n';
import type { Scenario } from '@/lib/scenario/types';
import type { Exploration } from './explore';
import type { Counterexample } from './shrink';
import { type Cause, isClientCause, type Weakness } from './weaknesses';

/** Such as "Duplicated: app resends". */
export function weaknessTitle(t: Translator, { list, cause }: Weakness): string {
  return `${t(`common.outcome.${list}`)}: ${t(`search.cause.${cause}`)}`;
}

export function causeText(t: Translator, cause: Cause): string {
  return isClientCause(cause) ? t(`warnings.code.${cause}`) : t(`search.why.${cause}`);
}

export function gapTexts(
  t: Translator,
  { notCovered, planned, tried, notJudged, budget }: Exploration,
): string[] {
  const values = { ...budget, left: planned - tried - notJudged, notJudged };
  return notCovered.map((gap) => t(`search.gap.${gap}`, values));
}

export function titledScenario(t: Translator, { scenario, weakness }: Counterexample): Scenario {
  return { ...scenario, title: weaknessTitle(t, weakness) };
}

export function fileNameOf({ weakness: { list, cause } }: Counterexample): string {
  return `${list === 'writtenDespiteError' ? 'stored-despite-error' : list}-${cause}.yaml`;
}
