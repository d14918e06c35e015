import {
  ANSWER_PARTS,
  type AnyRemark,
  answerText,
  clientText,
  consumerText,
  durabilityTexts,
  headlineText,
  locationText,
  noProducerText,
  originText,
  outageText,
  remarkText,
  transactionText,
  valueText,
  versionText,
} from '@/lib/features/config/describe';
import { unifiedDiff } from '@/lib/features/config/diff';
import type { Fix } from '@/lib/features/config/fix';
import { MASK } from '@/lib/features/config/privacy/stencil';
import type {
  ConfigCheck,
  ConsumerCheck,
  ProducerCheck,
  Setting,
  UnknownCode,
} from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { pathBeside } from './check-files';

const t = translatorFor('en');

const FLAGS: Partial<Record<UnknownCode, string>> = {
  frameworkVersion: '--framework-version',
  whichClient: '--client',
  logWithoutVersion: '--client-version',
  otherProfile: '--profile or --cloud-platform',
  unseenConfig: '--set spring.config.import=',
};

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`)];
}

function remarks(title: string, list: AnyRemark[]): string[] {
  return section(
    title,
    list.map((remark) => [locationText(t, remark), remarkText(t, remark)].filter(Boolean).join(': ')),
  );
}

function table(title: string, settings: Setting[]): string[] {
  const rows = settings.map(
    (setting) => `${setting.name.padEnd(38)} ${valueText(t, setting).padEnd(17)} ${originText(t, setting)}`,
  );
  return section(title, rows);
}

function fixText(fix: Fix, before: ProducerCheck, file: string): string[] {
  return [
    '',
    `${t('check.fix.title')}, which gives ${fix.producer.guarantee}`,
    unifiedDiff(fix, (name) => pathBeside(file, name)).trimEnd(),
    ...remarks(t('check.fix.sideEffects'), fix.sideEffects),
    ...(before.guarantee === 'idempotent' ? ['', transactionText(t, fix.producer)] : []),
  ];
}

function undecidedText({ undecided, byVersion }: ProducerCheck): string[] {
  return [
    ...remarks(t('check.undecided'), undecided),
    ...section(
      t('check.byVersion'),
      byVersion.map((answer) => versionText(t, answer)),
    ),
    ...undecided.flatMap(({ code }) => (FLAGS[code] ? `  Settle it with ${FLAGS[code]}.` : [])),
    ...(undecided.length > 0 ? ['', t('check.seeTheWire')] : []),
  ];
}

function producerText(producer: ProducerCheck, fix: Fix | null, file: string): string {
  const { name, guarantee, answers, outage, consumer, missing } = producer;
  const variable = missing[0]?.detail;
  return [
    `${name ? `${name}: ` : ''}${guarantee}. ${headlineText(t, producer)}.`,
    `${clientText(t, producer)}. ${t('check.onlyThisFile')}`,
    ...remarks(t('check.refusals'), producer.refusals),
    ...remarks(t('check.missing'), missing),
    ...(variable && !variable.includes(MASK) ? [`  Give it with --set "${variable}=VALUE".`] : []),
    ...undecidedText(producer),
    ...ANSWER_PARTS.flatMap((part) =>
      answers
        ? section(t(`check.part.${part}`), [
            answerText(t, answers, part),
            ...(part === 'log' ? durabilityTexts(t, answers) : []),
          ])
        : [],
    ),
    ...(outage ? section(t('check.outage.question'), [outageText(t, outage)]) : []),
    ...table(t('check.settings'), producer.settings),
    ...table(t(consumer.inFile ? 'check.consumer' : 'check.consumerAssumed'), consumer.settings),
    ...table(t('check.topic'), producer.settings.length > 0 ? producer.topic.settings : []),
    ...remarks(t('check.ignored'), producer.ignored),
    ...remarks(t('check.notes'), producer.notes),
    ...(fix ? fixText(fix, producer, file) : []),
  ].join('\n');
}

function listedText(consumer: ConsumerCheck): string {
  const { name, guarantee, settings, refusals, undecided, notes } = consumer;
  return [
    `${name ? `${name}: ` : ''}${guarantee}. ${consumerText(t, consumer)}.`,
    ...remarks(t('check.refusals'), refusals),
    ...remarks(t('check.undecided'), undecided),
    ...table(t('check.settings'), settings),
    ...remarks(t('check.notes'), notes),
  ].join('\n');
}

export function checkText(file: string, check: ConfigCheck, fixes: (Fix | null)[]): string {
  return [
    ...(check.producers.length === 0 ? [noProducerText(t, check)] : []),
    ...check.producers.map((producer, index) => producerText(producer, fixes[index] ?? null, file)),
    ...check.consumers.map(listedText),
  ].join('\n\n\n');
}

export function writtenText(paths: string[], before: ConfigCheck, after: ConfigCheck): string {
  if (paths.length === 0) return 'Nothing was written: there is no fix to apply to this file.';
  const changes = after.producers.map(({ name, guarantee }, index) => {
    const was = before.producers[index]?.guarantee;
    const who = name ?? (after.producers.length > 1 ? `producer ${index + 1}` : 'the producer');
    return `  ${who}: ${was === guarantee ? `still ${guarantee}` : `${was}, now ${guarantee}`}`;
  });
  return [`Wrote ${paths.join(' and ')}`, ...changes].join('\n');
}
