import {
  ANSWER_PARTS,
  type AnyFinding,
  answerText,
  clientText,
  durabilityTexts,
  findingText,
  headlineText,
  originText,
  outageText,
  transactionText,
  valueText,
} from '@/lib/config/describe';
import { unifiedDiff } from '@/lib/config/diff';
import type { Fix } from '@/lib/config/fix';
import type { ProducerCheck, Setting } from '@/lib/config/types';
import { translatorFor } from '@/lib/i18n';

const t = translatorFor('en');

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`)];
}

function findings(title: string, list: AnyFinding[]): string[] {
  return section(
    title,
    list.map((finding) => `${finding.line ? `line ${finding.line}: ` : ''}${findingText(t, finding)}`),
  );
}

function table(title: string, settings: Setting[]): string[] {
  const rows = settings.map(
    (setting) => `${setting.name.padEnd(38)} ${valueText(t, setting).padEnd(17)} ${originText(t, setting)}`,
  );
  return section(title, rows);
}

export function producerText(producer: ProducerCheck, fix: Fix | null, file: string): string {
  const { name, guarantee, answers, outage, consumer, missing } = producer;
  return [
    `${name ? `${name}: ` : ''}${guarantee}. ${headlineText(t, producer)}.`,
    `${clientText(t, producer)}. ${t('check.onlyThisFile')}`,
    ...findings(t('check.refusals'), producer.refusals),
    ...findings(t('check.missing'), missing),
    ...(missing[0] ? [`  Give it with --set "${missing[0].detail}=VALUE".`] : []),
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
    ...table(t('check.topic'), producer.topic.settings),
    ...findings(t('check.ignored'), producer.ignored),
    ...findings(t('check.notes'), producer.notes),
    ...(fix
      ? [
          '',
          `${t('check.fix.title')}, which gives ${fix.producer.guarantee}`,
          unifiedDiff(fix, file).trimEnd(),
        ]
      : []),
    ...(fix && guarantee === 'idempotent' ? ['', transactionText(t, fix.producer)] : []),
  ].join('\n');
}
