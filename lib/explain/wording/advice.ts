import { type Library, libraryOf } from '@/lib/core/clients/library';
import type { RunView } from '@/lib/core/view/run-view';
import { type Remedy, remedyFor } from '@/lib/explain/cure/remedies';
import { type Cause, type Diagnosis, diagnose } from '@/lib/explain/diagnosis/diagnose';
import { mishapOf } from '@/lib/explain/diagnosis/service/causes';
import { isOfService } from '@/lib/explain/diagnosis/service/instances';
import { Trail } from '@/lib/explain/diagnosis/service/trail';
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

/** Not waiting for an ack is one mistake, which a run brings out in one of several ways. */
function whyText(t: Translator, { cause, evidence }: Diagnosis): string {
  const topic = cause === 'ack-not-awaited' ? 'input' : cause === 'output-unflushed' ? 'output' : undefined;
  const mishap = topic && mishapOf(new Trail(evidence), topic);
  const why = serviceCauseText(t, cause);
  return topic && mishap ? `${why} ${t(`service.mishap.${topic}.${mishap}`)}` : why;
}

/** For the given cause, or else the gravest. Undefined if nothing is amiss, or the run is not a service's. */
export function adviceFor(t: Translator, view: RunView, message: number, given?: Cause): Advice | undefined {
  const diagnoses = isOfService(view) ? diagnose(view, message) : [];
  const [first, ...others] = diagnoses.filter(({ cause }) => cause === (given ?? diagnoses[0]?.cause));
  if (!first) return undefined;
  const remedies = [first, ...others].flatMap((one) => remedyFor(one) ?? []);
  const library = libraryOf(view.judge.ownClient?.client);
  return {
    why: whyText(t, first),
    paragraphs: [...new Set(remedies)].flatMap((remedy) => remedyTexts(t, remedy, library)),
  };
}
