import { type Library, libraryOf } from '@/lib/core/clients/library';
import type { RunView } from '@/lib/core/view/run-view';
import { type Remedy, remedyFor } from '@/lib/explain/cure/remedies';
import { type Cause, diagnose } from '@/lib/explain/diagnosis/diagnose';
import { isOfService } from '@/lib/explain/diagnosis/service/instances';
import type { Translator } from '@/lib/i18n';
import { serviceCauseText } from './causes';

/** Why a service has harmed a message, and what its authors can do. */
export interface Advice {
  why: string;
  /** For each change: how, how in their client, and what it leaves open. Empty if acklab knows none. */
  paragraphs: string[];
}

function remedyTexts(t: Translator, remedy: Remedy, library: Library | undefined): string[] {
  // Only some remedies differ by library, and the others have no such text.
  const own = `service.advice.${remedy}.${library}` as `service.advice.${Remedy}.how`;
  return [
    t(`service.advice.${remedy}.how`),
    ...(library && t.has(own) ? [t(`service.library.${library}`, { text: t(own) })] : []),
    t('service.leavesOpen', { text: t(`service.advice.${remedy}.leavesOpen`) }),
  ];
}

/** For the given cause, or else the gravest. Undefined if nothing is amiss, or the run is not a service's. */
export function adviceFor(t: Translator, view: RunView, message: number, given?: Cause): Advice | undefined {
  const diagnoses = isOfService(view) ? diagnose(view, message) : [];
  const cause = given ?? diagnoses[0]?.cause;
  if (!cause) return undefined;
  const remedies = diagnoses.flatMap((one) => (one.cause === cause ? (remedyFor(one) ?? []) : []));
  const library = libraryOf(view.judge.ownClient?.client);
  return {
    why: serviceCauseText(t, cause),
    paragraphs: [...new Set(remedies)].flatMap((remedy) => remedyTexts(t, remedy, library)),
  };
}
