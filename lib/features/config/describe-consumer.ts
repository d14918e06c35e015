import { CLIENTS } from '@/lib/core/clients/profile';
import { curesText } from '@/lib/explain/wording/cures';
import type { Translator } from '@/lib/i18n';
import type { ConsumerFix } from './consumer-fix';
import type { ConsumerProof } from './consumer-proofs';
import { durationText } from './describe';
import { numberOf, type ProofRun } from './proofs';
import type { ConsumerCheck, NoteCode, RecordTime, Remark } from './types';

/** The note that says when it commits, and the others. */
export function notesOf({ notes, reason }: ConsumerCheck): {
  reasons: Remark<NoteCode>[];
  others: Remark<NoteCode>[];
} {
  return {
    reasons: notes.filter(({ code }) => code === reason),
    others: notes.filter(({ code }) => code !== reason),
  };
}

export function recordTimeText(t: Translator, { ms, limitedBy, records }: RecordTime): string {
  const values = { time: durationText(t, ms), whole: durationText(t, ms * records), key: limitedBy, records };
  return t(records > 1 ? 'check.reading.timeShared' : 'check.reading.timeAlone', values);
}

/** What the code must do beside the changed setting; empty if nothing. */
export function neededCodeText(t: Translator, { needsCode, consumer }: ConsumerFix): string {
  if (!needsCode) return '';
  return t(consumer.reason === 'manualStore' ? 'check.reading.needsStore' : 'check.reading.needsCommit');
}

export function consumerCureText(t: Translator, { weakness, cures, fix }: ConsumerProof): string {
  const isInCode = !fix && /^(commits|readsAgain)/.test(weakness);
  return [isInCode && t('check.proof.inCode'), fix && neededCodeText(t, fix), curesText(t, cures)]
    .filter(Boolean)
    .join(' ');
}

/** Which client ran, and where the run departs from the file. */
export function consumerStandInText(
  t: Translator,
  consumer: ConsumerCheck,
  { runs, weakness }: ConsumerProof,
): string {
  const { client, consumer: inRun } = (runs[0] as ProofRun).scenario;
  const { name, version } = CLIENTS[client];
  const changed = Object.entries(inRun ?? {}).flatMap(([key, value]) =>
    key.endsWith('.ms') && value !== undefined && value !== numberOf(consumer, key) ? key : [],
  );
  return [
    client === consumer.client
      ? t('check.proof.ownClient', { client: `${name} ${version}` })
      : t('check.reading.standIn'),
    weakness === 'commitsWhileBusy' && inRun?.commit === 'before' && t('check.reading.timerStandIn'),
    t('check.reading.ownHandler'),
    t('check.proof.onlyThisFault'),
    changed.length > 0 && t('check.proof.shortened', { keys: changed.join(', ') }),
  ]
    .filter(Boolean)
    .join(' ');
}
