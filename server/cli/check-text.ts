import type { CheckedClient } from '@/lib/features/config/behaviour';
import type { ConsumerFix } from '@/lib/features/config/consumer-fix';
import { ROLES } from '@/lib/features/config/containers/sightings';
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
import { neededCodeText, notesOf, recordTimeText } from '@/lib/features/config/describe-consumer';
import { unifiedDiff } from '@/lib/features/config/diff';
import type { Fix } from '@/lib/features/config/fix';
import type { Change } from '@/lib/features/config/fix-search';
import { MASK } from '@/lib/features/config/privacy/stencil';
import { isAmong } from '@/lib/features/config/remarks';
import type {
  ConfigCheck,
  ConsumerCheck,
  ProducerCheck,
  Setting,
  UnknownCode,
} from '@/lib/features/config/types';
import { translatorFor } from '@/lib/i18n';
import { type Fixes, pathBeside } from './check-files';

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

function fixText(fix: Change, guarantee: string, file: string, afterword: string): string[] {
  return [
    '',
    `${t('check.fix.title')}, which gives ${guarantee}`,
    unifiedDiff(fix, (name) => pathBeside(file, name)).trimEnd(),
    ...remarks(t('check.fix.sideEffects'), fix.sideEffects),
    ...(afterword ? ['', afterword] : []),
  ];
}

/** The verdict, and what stands in the way of one. */
function opening(client: CheckedClient, who: string | null, headline: string): string[] {
  const { guarantee, refusals, missing, undecided } = client;
  const variable = missing[0]?.detail;
  const byVersion = 'byVersion' in client ? client.byVersion : [];
  return [
    `${who ? `${who}: ` : ''}${guarantee}. ${headline}.`,
    `${clientText(t, client)}. ${t('check.onlyThisFile')}`,
    ...remarks(t('check.refusals'), refusals),
    ...remarks(t('check.missing'), missing),
    ...(variable && !variable.includes(MASK) ? [`  Give it with --set "${variable}=VALUE".`] : []),
    ...remarks(t('check.undecided'), undecided),
    ...section(
      t('check.byVersion'),
      byVersion.map((answer) => versionText(t, answer)),
    ),
    ...undecided.flatMap(({ code }) => (FLAGS[code] ? `  Settle it with ${FLAGS[code]}.` : [])),
    ...(undecided.length > 0
      ? ['', t('byVersion' in client ? 'check.seeTheWire' : 'check.reading.tryIt')]
      : []),
  ];
}

/** What concerns the consumer `beside` it is left to that one's own text. */
function producerText(
  producer: ProducerCheck,
  fix: Fix | null,
  file: string,
  beside?: ConsumerCheck,
): string {
  const { name, guarantee, answers, outage, consumer } = producer;
  const own = (list: AnyRemark[], others: AnyRemark[] = []): AnyRemark[] =>
    list.filter((remark) => !isAmong(others, remark));
  const afterword = fix && guarantee === 'idempotent' ? transactionText(t, fix.producer) : '';
  return [
    ...opening(producer, name, headlineText(t, producer)),
    ...ANSWER_PARTS.flatMap((part) =>
      answers
        ? section(t(`check.part.${part}`), [
            answerText(t, answers, part),
            ...(part === 'log' ? durabilityTexts(t, answers) : []),
          ])
        : [],
    ),
    ...(answers ? section(t('check.outage.question'), [outageText(t, outage)]) : []),
    ...table(t('check.settings'), producer.settings),
    ...table(t('check.consumerAssumed'), beside ? [] : consumer.settings),
    ...table(t('check.topic'), producer.settings.length > 0 ? producer.topic.settings : []),
    ...remarks(t('check.ignored'), own(producer.ignored, beside?.ignored)),
    ...remarks(
      t('check.notes'),
      own(
        producer.notes,
        beside?.notes.filter(({ code }) => code === 'skips-failed-records'),
      ),
    ),
    ...(fix ? fixText(fix, fix.producer.guarantee, file, afterword) : []),
  ].join('\n');
}

function readerText(consumer: ConsumerCheck, fix: ConsumerFix | null, file: string): string {
  const { name, recordTime } = consumer;
  const { reasons, others } = notesOf(consumer);
  return [
    ...opening(consumer, t('check.consumer') + (name ? ` (${name})` : ''), consumerText(t, consumer)),
    ...remarks(t('check.reading.commits'), reasons),
    ...section(t('check.reading.time'), recordTime ? [recordTimeText(t, recordTime)] : []),
    ...table(t('check.settings'), consumer.settings),
    ...remarks(t('check.ignored'), consumer.ignored),
    ...remarks(t('check.notes'), others),
    ...(fix ? fixText(fix, fix.consumer.guarantee, file, neededCodeText(t, fix)) : []),
  ].join('\n');
}

export function checkText(file: string, check: ConfigCheck, fixes: Fixes): string {
  const { producers, consumers } = check;
  return [
    ...(producers.length === 0 ? [noProducerText(t, check)] : []),
    ...producers.map((producer, index) =>
      producerText(producer, fixes.producers[index] ?? null, file, consumers[producer.consumer.index ?? -1]),
    ),
    ...consumers.map((consumer, index) => readerText(consumer, fixes.consumers[index] ?? null, file)),
  ].join('\n\n\n');
}

export function writtenText(paths: string[], before: ConfigCheck, after: ConfigCheck): string {
  if (paths.length === 0) return 'Nothing was written: there is no fix to apply to this file.';
  const changes = ROLES.flatMap((role) =>
    after[`${role}s`].map(({ name, guarantee }, index, all) => {
      const was = before[`${role}s`][index]?.guarantee;
      const who = name ?? (all.length > 1 ? `${role} ${index + 1}` : `the ${role}`);
      return `  ${who}: ${was === guarantee ? `still ${guarantee}` : `${was}, now ${guarantee}`}`;
    }),
  );
  return [`Wrote ${paths.join(' and ')}`, ...changes].join('\n');
}
