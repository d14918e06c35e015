import type { Translator } from '@/lib/i18n';
import { LIMITS } from '@/lib/limits';
import { MAX_PRODUCERS } from './check';
import { INT32_MAX } from './clients/client';
import { MAX_KEYS } from './containers/read';
import type { ConfigError } from './error';
import { OUTAGE_MS } from './fix';
import { leftOutOfRuns, type Proof, type ProofRun } from './proofs';
import { unquoted } from './text';
import type {
  Answers,
  ConfigCheck,
  Finding,
  IgnoredCode,
  NoteCode,
  Outage,
  ProducerCheck,
  RefusalCode,
  Setting,
} from './types';

export type AnyFinding = Finding<RefusalCode | IgnoredCode | NoteCode | 'missing'>;

export const ANSWER_PARTS = ['log', 'output', 'effect'] as const;

export function findingText(t: Translator, { code, key, detail = '' }: AnyFinding): string {
  const isQuoted = code === 'badValue' && unquoted(detail) !== detail;
  return t(`check.finding.${isQuoted ? 'quotedValue' : code}`, { key, detail });
}

export function errorText(t: Translator, { code, line, detail }: ConfigError): string {
  const limits = {
    megabytes: LIMITS.configurationBytes / 1024 ** 2,
    levels: LIMITS.nesting,
    producers: MAX_PRODUCERS,
    keys: MAX_KEYS,
  };
  return t(`check.error.${code}`, { line, detail, ...limits });
}

export function noProducerText(t: Translator, { hasConsumer }: ConfigCheck): string {
  return t(hasConsumer ? 'check.onlyConsumer' : 'check.noProducer');
}

export function headlineText(t: Translator, { guarantee, answers }: ProducerCheck): string {
  return t(`check.headline.${answers?.log ?? (guarantee === 'refused' ? 'refused' : 'unknown')}`);
}

export function clientText(t: Translator, { dialect, client, clientVersion }: ProducerCheck): string {
  return t('check.readAs', {
    dialect: t(`check.dialect.${dialect}`),
    client: t(`check.client.${client}`),
    version: clientVersion,
  });
}

export function answerText(t: Translator, answers: Answers, part: (typeof ANSWER_PARTS)[number]): string {
  if (part === 'log') return t(`check.log.${answers.log}`);
  if (part === 'output') return t(`check.output.${answers.output}`);
  return [
    t(`check.effect.${answers.effect}`),
    ...(answers.readsAborted ? [t('check.effect.readsAborted')] : []),
  ].join(' ');
}

/** One line for each min.insync.replicas, or one for both where it makes no difference. */
export function durabilityTexts(t: Translator, { durability }: Answers): string[] {
  const texts = durability.map(({ answer, minInsyncReplicas }) =>
    t(`check.durability.${answer}`, { minimum: minInsyncReplicas }),
  );
  return [...new Set(texts)];
}

function durationText(t: Translator, ms: number): string {
  if (ms >= 120_000) return t('check.minutes', { value: Math.round(ms / 6000) / 10 });
  return t('check.seconds', { value: Math.round(ms / 100) / 10 });
}

export function outageText(t: Translator, { unreachableMs, refusingMs, limitedBy }: Outage): string {
  if (unreachableMs === 0) return t(limitedBy === 'acks' ? 'check.outage.unnoticed' : 'check.outage.none');
  const key = limitedBy === 'connect.retries' ? 'retry.retries' : limitedBy;
  const main =
    unreachableMs === null
      ? t('check.outage.endless')
      : t(unreachableMs > OUTAGE_MS ? 'check.outage.survives' : 'check.outage.fails', {
          time: durationText(t, unreachableMs),
          key,
        });
  const isSooner = refusingMs !== null && refusingMs < (unreachableMs ?? INT32_MAX);
  return isSooner ? `${main} ${t('check.outage.refusing', { time: durationText(t, refusingMs) })}` : main;
}

export function valueText(t: Translator, { value, variable, name }: Setting): string {
  if (value !== null)
    return value === 'generated' && name === 'transactional.id' ? t('check.generated') : value;
  return variable ? '?' : name === 'min.insync.replicas' ? t('check.oneOrTwo') : t('common.notSet');
}

export function originText(t: Translator, { origin, line }: Setting): string {
  const name = t(`check.origin.${origin}`);
  return line === undefined ? name : `${name}, ${t('check.line', { line })}`;
}

export function runTitle(t: Translator, { isFixed, clock }: ProofRun): string {
  const title = t(isFixed ? 'check.proof.fixed' : 'check.proof.configured');
  if (!clock) return title;
  return t('check.proof.clock', {
    title,
    real: durationText(t, clock.realMs),
    run: durationText(t, clock.runMs),
  });
}

export function standInText(t: Translator, producer: ProducerCheck): string {
  const { noEquivalent, shortened } = leftOutOfRuns(producer);
  return [
    t('check.proof.standIn'),
    ...(noEquivalent.length > 0 ? [t('check.proof.noEquivalent', { keys: noEquivalent.join(', ') })] : []),
    t('check.proof.shortened', { keys: shortened.join(', ') }),
  ].join(' ');
}

export function cureText(t: Translator, { kind, weakness, runs, fix }: Proof): string {
  if (weakness === 'restartDuplicates') return transactionText(t, fix?.producer);
  const isPatient =
    kind === 'outage' && runs.some(({ isFixed, clock }) => !isFixed && clock?.realMs === OUTAGE_MS);
  const cure = t(`check.proof.cure.${isPatient ? 'patient' : kind}`);
  const needsCare = kind === 'producer' && fix?.producer.client === 'kafkajs';
  return needsCare ? `${cure} ${t('check.finding.kafkajsIdempotence')}` : cure;
}

/** Why a transaction helps, and what it needs besides the setting. */
export function transactionText(t: Translator, fixed?: ProducerCheck): string {
  const needs = fixed?.notes.find(
    ({ code }) => code === 'transactionNeedsCode' || code === 'workerMustAgree',
  );
  const need = fixed ? needs && findingText(t, needs) : t('check.finding.transactionNeedsCode');
  return [t('check.proof.cure.transaction'), need].filter(Boolean).join(' ');
}
