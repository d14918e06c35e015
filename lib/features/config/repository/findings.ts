import type { Translator } from '@/lib/i18n';
import {
  consumerText,
  durabilityTexts,
  errorText,
  headlineText,
  remarkText,
  shortfallText,
} from '../describe';
import { isAmong } from '../remarks';
import { consumerMeets, shortfallOf } from '../requirement';
import type {
  ConfigCheck,
  ConsumerCheck,
  Located,
  ProducerCheck,
  RunningConsumerGuarantee,
  RunningGuarantee,
} from '../types';
import { folderOf } from './paths';
import { type Cell, cellsOf } from './rows';
import type { Configuration, Service, Skipped } from './types';
import { skippedText } from './wording';

export interface Requirements {
  require?: RunningGuarantee;
  requireConsumer?: RunningConsumerGuarantee;
}

/** The names are public: a code scanner keeps its alerts under them. */
export const RULES = {
  'producer-can-lose': 'error',
  'topic-one-copy': 'error',
  'consumer-can-lose': 'error',
  refused: 'error',
  'requirement-not-met': 'error',
  'producer-can-duplicate': 'warning',
  'skips-failed-records': 'warning',
  'key-does-nothing': 'warning',
  'file-not-read': 'warning',
  'consumer-can-repeat': 'note',
  unknown: 'note',
} as const;
export type Rule = keyof typeof RULES;

export interface Finding {
  rule: Rule;
  path: string;
  line: number;
  message: string;
}

type Found = [rule: Rule, at: Located | undefined, message: string];
type Client = ProducerCheck | ConsumerCheck;

const PRODUCERS_DECIDING = [
  'acks',
  'enable.idempotence',
  'retries',
  'transactional.id',
  'processing.guarantee',
];
const WEAK = /^(acks=[01]|retries=0|enable\.idempotence=false|enable\.auto\..*=true)$/i;

const located = (remark: Located, client: Client): Located => (remark.line === undefined ? client : remark);

/** The written setting or the call that decides. Where defaults do, the client's own place. */
function decidingLine(client: Client): Located {
  const isConsumer = 'deciding' in client;
  const deciding = isConsumer ? client.deciding : PRODUCERS_DECIDING;
  const written = client.settings.filter(({ name, line }) => line !== undefined && deciding.includes(name));
  const reason = isConsumer ? client.notes.find(({ code }) => code === client.reason) : undefined;
  return (
    written.find(({ name, value }) => WEAK.test(`${name}=${value}`)) ??
    written[0] ??
    located(reason ?? {}, client)
  );
}

function reasons(t: Translator, client: Client): Found[] {
  const isRefused = client.guarantee === 'refused';
  const remarks = isRefused ? client.refusals : [...client.undecided, ...client.missing];
  return remarks.map(
    (remark): Found => [isRefused ? 'refused' : 'unknown', located(remark, client), remarkText(t, remark)],
  );
}

/** To override a key is what a profile is for. */
function idleKeys(t: Translator, { ignored }: Client): Found[] {
  return ignored
    .filter(({ code }) => code !== 'overridden')
    .map((remark): Found => ['key-does-nothing', remark, remarkText(t, remark)]);
}

function ofProducer(t: Translator, producer: ProducerCheck, { risk, configuration }: Cell): Found[] {
  const itsConsumers = configuration.check?.consumers.flatMap(({ ignored }) => ignored) ?? [];
  const ignored = idleKeys(t, {
    ...producer,
    ignored: producer.ignored.filter((key) => !isAmong(itsConsumers, key)),
  });
  if (risk === 'none') return ignored;
  if (risk === 'refused' || risk === 'unknown') return [...reasons(t, producer), ...ignored];
  const rule = risk === 'loses' ? 'producer-can-lose' : 'producer-can-duplicate';
  const message = `${producer.guarantee}. ${headlineText(t, producer)}.`;
  return [[rule, decidingLine(producer), message], ...ignored];
}

function ofConsumer(t: Translator, consumer: ConsumerCheck, { risk }: Cell): Found[] {
  const skips = consumer.notes
    .filter(({ code }) => code === 'skips-failed-records')
    .map((note): Found => ['skips-failed-records', located(note, consumer), remarkText(t, note)]);
  const others = [...skips, ...idleKeys(t, consumer)];
  if (risk === 'none') return others;
  if (risk === 'refused' || risk === 'unknown') return [...reasons(t, consumer), ...others];
  const rule = risk === 'loses' ? 'consumer-can-lose' : 'consumer-can-repeat';
  const why = consumer.notes
    .filter(({ code }) => code === consumer.reason)
    .map((note) => remarkText(t, note));
  const message = [`${consumer.guarantee}.`, `${consumerText(t, consumer)}.`, ...why].join(' ');
  return [[rule, decidingLine(consumer), message], ...others];
}

function foundIn(t: Translator, cell: Cell): Found[] {
  const { check, error } = cell.configuration;
  if (!check) return [['file-not-read', error, errorText(t, error)]];
  if (cell.part === 'producer') return ofProducer(t, check.producers[cell.index] as ProducerCheck, cell);
  if (cell.part === 'consumer') return ofConsumer(t, check.consumers[cell.index] as ConsumerCheck, cell);
  if (cell.part !== 'topic' || cell.risk === 'none') return [];
  const [producer] = check.producers as [ProducerCheck];
  const texts = cell.settings.map(({ name, value }) => `${name}=${value}.`);
  const message = [...texts, ...(producer.answers ? durabilityTexts(t, producer.answers) : [])].join(' ');
  const at = cell.settings.find(({ line }) => line !== undefined) ?? producer;
  return [[cell.risk === 'unknown' ? 'unknown' : 'topic-one-copy', at, message]];
}

function unmetIn(t: Translator, { producers, consumers }: ConfigCheck, required: Requirements): Found[] {
  const { require: forProducers, requireConsumer: forConsumers } = required;
  return [
    ...producers.flatMap((producer): Found[] => {
      const shortfall = forProducers && shortfallOf(producer, forProducers);
      if (!shortfall) return [];
      return [
        ['requirement-not-met', decidingLine(producer), shortfallText(t, producer, forProducers, shortfall)],
      ];
    }),
    ...consumers.flatMap((consumer): Found[] => {
      if (!forConsumers || consumerMeets(consumer.guarantee, forConsumers)) return [];
      const { name, guarantee } = consumer;
      const words = { name: name ?? t('repository.theConsumer'), guarantee, required: forConsumers };
      return [['requirement-not-met', decidingLine(consumer), t('check.shortfall.weaker', words)]];
    }),
  ];
}

function placed(t: Translator, { files: [given], profile }: Configuration, [rule, at, text]: Found): Finding {
  return {
    rule,
    path: at?.file ? folderOf(given.path) + at.file : given.path,
    line: at?.line ?? 1,
    message: profile ? t('repository.underProfile', { text, profile }) : text,
  };
}

export function findingsOf(t: Translator, service: Service): Finding[] {
  return cellsOf(service).flatMap((cell) =>
    foundIn(t, cell).map((found) => placed(t, cell.configuration, found)),
  );
}

/** What may hold a client and was not read meets no requirement. */
export function unmetByUnseen(t: Translator, skipped: Skipped[]): Finding[] {
  return skipped
    .filter(({ isUnseen }) => isUnseen)
    .map((each) => ({
      rule: 'requirement-not-met',
      path: each.path,
      line: 1,
      message: t('repository.unseen', { reason: skippedText(t, each) }),
    }));
}

/** Nor does a file that names Kafka and cannot be understood. */
export function unmetBy(t: Translator, configuration: Configuration, required: Requirements): Finding[] {
  const { check, error } = configuration;
  const found: Found[] = check
    ? unmetIn(t, check, required)
    : [['requirement-not-met', error, errorText(t, error)]];
  return found.map((each) => placed(t, configuration, each));
}
