import { CLIENTS } from '@/lib/core/clients/profile';
import { curesOf } from '@/lib/explain/cure/cures';
import { curesText } from '@/lib/explain/wording/cures';
import type { Messages, Translator } from '@/lib/i18n';
import { INT32_MAX, LIMITS } from '@/lib/limits';
import type { CheckedClient } from './behaviour';
import { MAX_PRODUCERS } from './check';
import { MAX_KEYS } from './containers/read';
import type { ConfigError } from './error';
import { leftOutOfRun, type Proof, type ProofRun, WEAKNESSES } from './proofs';
import type { Shortfall } from './requirement';
import { unquoted } from './text';
import type {
  Answers,
  ConfigCheck,
  ConsumerCheck,
  Located,
  Outage,
  ProducerCheck,
  Remark,
  RunningGuarantee,
  Setting,
  VersionAnswer,
} from './types';
import { OUTAGE_MS } from './wanted-settings';

export type AnyRemark = Remark<keyof Messages['check']['remark']>;

export const ANSWER_PARTS = ['log', 'output', 'effect'] as const;

const sentences = (...parts: (string | 0 | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' ');

export function remarkText(t: Translator, { code, key, detail = '' }: AnyRemark): string {
  const isQuoted = code === 'badValue' && unquoted(detail) !== detail;
  return t(`check.remark.${isQuoted ? 'quotedValue' : code}`, { key, detail });
}

export function errorText(t: Translator, { code, line, detail, known, file }: ConfigError): string {
  const text = t(`check.error.${code}`, {
    line,
    detail,
    known: known.join(', '),
    count: known.length,
    megabytes: LIMITS.configurationBytes / 1024 ** 2,
    levels: LIMITS.nesting,
    producers: MAX_PRODUCERS,
    keys: MAX_KEYS,
  });
  return file ? `${file}: ${text}` : text;
}

export function noProducerText(t: Translator, { hasConsumer }: ConfigCheck): string {
  return t(hasConsumer ? 'check.onlyConsumer' : 'check.noProducer');
}

export function headlineText(t: Translator, { guarantee, answers, undecided }: ProducerCheck): string {
  if (undecided.length > 0) return t('check.headline.undecided');
  return t(`check.headline.${answers?.log ?? (guarantee === 'refused' ? 'refused' : 'unknown')}`);
}

/** One line for each of `byVersion`. */
export function versionText(t: Translator, { from, before, guarantee }: VersionAnswer): string {
  const range = before === null ? 'from' : /^[0.]+$/.test(from) ? 'before' : 'between';
  return t(`check.release.${range}`, {
    from,
    before: before ?? '',
    guarantee: t(`check.guarantee.${guarantee}`),
  });
}

export function consumerText(t: Translator, { guarantee, undecided, reason }: ConsumerCheck): string {
  if (reason === 'newGroupAtEachStart') return t('check.consumerHeadline.newGroup');
  if (undecided.length > 0) return t('check.headline.undecided');
  if (guarantee === 'unknown' || guarantee === 'refused') return t(`check.headline.${guarantee}`);
  return t(`check.consumerHeadline.${guarantee}`);
}

export function shortfallText(
  t: Translator,
  { name, guarantee }: ProducerCheck,
  required: RunningGuarantee,
  shortfall: Shortfall,
): string {
  return t(`check.shortfall.${shortfall}`, {
    name: name ?? t('check.shortfall.unnamed'),
    guarantee,
    required,
  });
}

/** Where a setting or a remark stands; empty if nowhere. */
export function locationText(t: Translator, { file, line }: Located): string {
  if (line === undefined) return '';
  return [file, t('check.line', { line })].filter(Boolean).join(', ');
}

export function clientText(t: Translator, { dialect, client, clientVersion }: CheckedClient): string {
  return t(clientVersion ? 'check.readAs' : 'check.readAsUnmodelled', {
    dialect: t(`check.dialect.${dialect}`),
    client: t(`check.client.${client}`),
    version: clientVersion,
  });
}

export function answerText(t: Translator, answers: Answers, part: (typeof ANSWER_PARTS)[number]): string {
  if (part === 'log') return t(`check.log.${answers.log}`);
  if (part === 'output') return t(`check.output.${answers.output}`);
  return sentences(
    t(`check.effect.${answers.skipsFailed ? 'repeats' : answers.effect}`),
    answers.skipsFailed && t('check.effect.skipsFailed'),
    answers.readsAborted && t('check.effect.readsAborted'),
  );
}

/** One line for each min.insync.replicas, or one for both where it makes no difference. */
export function durabilityTexts(t: Translator, { durability }: Answers): string[] {
  const texts = durability.map(({ answer, minInsyncReplicas }) =>
    t(`check.durability.${answer}`, { minimum: minInsyncReplicas }),
  );
  return [...new Set(texts)];
}

export function durationText(t: Translator, ms: number): string {
  if (ms < 100) return t('check.milliseconds', { value: Math.round(ms * 10) / 10 });
  if (ms >= 120_000) return t('check.minutes', { value: Math.round(ms / 6000) / 10 });
  return t('check.seconds', { value: Math.round(ms / 100) / 10 });
}

export function outageText(t: Translator, outage: Outage | null): string {
  if (!outage) return t('check.outage.noFigure');
  const { unreachableMs, refusingMs, limitedBy, newSends } = outage;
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
  return sentences(
    main,
    isSooner && t('check.outage.refusing', { time: durationText(t, refusingMs) }),
    newSends && t('check.outage.newSends', { time: durationText(t, newSends.waitMs) }),
    newSends?.fromMs && t('check.outage.metadataDropped', { time: durationText(t, newSends.fromMs) }),
  );
}

export function valueText(t: Translator, { value, variable, name, origin }: Setting): string {
  if (value !== null)
    return value === 'generated' && name === 'transactional.id' ? t('check.generated') : value;
  if (variable || origin === 'framework-default') return '?';
  return name === 'min.insync.replicas' ? t('check.oneOrTwo') : t('common.notSet');
}

export function originText(t: Translator, setting: Setting): string {
  return [t(`check.origin.${setting.origin}`), locationText(t, setting)].filter(Boolean).join(', ');
}

export function runTitle(t: Translator, { isFixed, clock }: ProofRun): string {
  const title = t(isFixed ? 'check.proof.fixed' : 'check.proof.configured');
  if (!clock) return title;
  const [real, run] = [durationText(t, clock.realMs), durationText(t, clock.runMs)];
  return t('check.proof.clock', { title, real, run });
}

/** Which client ran, and where its settings depart from the file's. */
export function standInText(t: Translator, producer: ProducerCheck, { runs, fix }: Proof): string {
  const { scenario, isFixed } = runs[0] as ProofRun;
  const { noEquivalent, shortened } = leftOutOfRun((isFixed && fix?.producer) || producer, scenario);
  const { name, version } = CLIENTS[scenario.client];
  return sentences(
    scenario.client === producer.client
      ? t('check.proof.ownClient', { client: `${name} ${version}` })
      : t('check.proof.standIn'),
    t('check.proof.onlyThisFault'),
    noEquivalent.length > 0 && t('check.proof.noEquivalent', { keys: noEquivalent.join(', ') }),
    shortened.length > 0 && t('check.proof.shortened', { keys: shortened.join(', ') }),
  );
}

export function proofCureText(t: Translator, { kind, weakness, cures, runs, fix }: Proof): string {
  if (weakness === 'restartDuplicates') return transactionText(t, fix?.producer);
  if (runs.some(({ isFixed, clock }) => !isFixed && clock?.realMs === OUTAGE_MS))
    return t('check.proof.patient');
  const needsCare = kind === 'producer' && fix?.producer.client === 'kafkajs';
  // With every replica required, the cure loses nothing, but cannot write while the leader is away.
  const minimum = runs[0]?.scenario.topic['min.insync.replicas'] ?? 1;
  const stops = weakness === 'leaderOnly' && minimum === runs[0]?.scenario.topic['replication.factor'];
  return sentences(
    kind === 'replicas' && t('check.proof.onTopic'),
    kind === 'consumer' && t('check.proof.inCode'),
    curesText(t, cures),
    stops && t('check.durability.replicated', { minimum }),
    needsCare && t('check.remark.kafkajsIdempotence'),
  );
}

/** The cure for a restart's duplicate, how far a transaction goes, and what that needs besides the setting. */
export function transactionText(t: Translator, fixed?: ProducerCheck): string {
  const needs = fixed?.notes.find(
    ({ code }) => code === 'transactionNeedsCode' || code === 'workerMustAgree',
  );
  const need = fixed ? needs && remarkText(t, needs) : t('check.remark.transactionNeedsCode');
  const cures = curesText(t, curesOf(WEAKNESSES.restartDuplicates));
  return sentences(t('check.proof.inCode'), cures, need);
}
