import { type Cause, type DiagnosedFinding, isKafkaCause } from '@/lib/explain/diagnosis/diagnose';
import { isServiceCause } from '@/lib/explain/diagnosis/service/causes';
import type { Translator } from '@/lib/i18n';

/** Such as "Duplicated: app resends". */
export function findingTitle(t: Translator, { list, cause, isOfService }: DiagnosedFinding): string {
  // A service's authors need the mistake named, and not only what came of it.
  const name = isOfService && cause === 'skipped' ? t('service.name.skipped') : t(`cause.name.${cause}`);
  return `${t(`common.outcome.${list}`)}: ${name}`;
}

export function causeText(t: Translator, cause: Cause): string {
  if (isKafkaCause(cause)) return t(`cause.why.${cause}`);
  return isServiceCause(cause) ? t(`service.why.${cause}`) : t(`warnings.code.${cause}`);
}

/** It claims no more than the wire shows, where the bank's own text knows what the code did. */
export function serviceCauseText(t: Translator, cause: Cause): string {
  return isServiceCause(cause) ? t(`service.why.${cause}`) : causeText(t, cause);
}
