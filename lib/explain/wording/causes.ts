import { CAUSES } from '@/lib/explain/diagnosis/causes';
import type { Cause, DiagnosedFinding, KafkaCause } from '@/lib/explain/diagnosis/diagnose';
import type { Translator } from '@/lib/i18n';

function isKafkaCause(cause: Cause): cause is KafkaCause {
  return cause in CAUSES || cause === 'unexplained';
}

/** Such as "Duplicated: app resends". */
export function findingTitle(t: Translator, { list, cause }: DiagnosedFinding): string {
  return `${t(`common.outcome.${list}`)}: ${t(`cause.name.${cause}`)}`;
}

export function causeText(t: Translator, cause: Cause): string {
  return isKafkaCause(cause) ? t(`cause.why.${cause}`) : t(`warnings.code.${cause}`);
}
