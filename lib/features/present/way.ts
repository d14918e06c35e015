import { riskOfTopic } from '@/lib/features/config/answers';
import { consumerText, durabilityTexts, headlineText } from '@/lib/features/config/describe';
import type { Judged } from '@/lib/features/config/judged';
import type { Answers, ConsumerCheck, ProducerCheck, Setting } from '@/lib/features/config/types';
import { moneyOf, type Translator } from '@/lib/i18n';
import { INT32_MAX } from '@/lib/limits';

export const PARTS = ['producer', 'topic', 'consumer', 'effect'] as const;
export type Part = (typeof PARTS)[number];

export type Clients = Pick<Judged, 'role' | 'producer' | 'consumer'>;

/** What can become of a transfer at a stop, or why the file does not say. */
export type Mark =
  'lost' | 'failed' | 'duplicated' | 'deduplicated' | 'stored' | 'refused' | 'unknown' | 'unseen';

/** One of the four parts of a transfer's way. */
export interface Stop {
  part: Part;
  /** The gravest first. */
  marks: [Mark, ...Mark[]];
  word: string;
  /** A line for each point. */
  text: string;
  settings: Setting[];
}

export const IN_THE_LOG = {
  unconfirmed: ['lost'],
  noRetries: ['failed'],
  unflushed: ['lost', 'duplicated'],
  'no-guarantee': ['lost', 'duplicated'],
  'at-least-once': ['duplicated'],
  idempotent: ['deduplicated'],
  transactional: ['deduplicated'],
} satisfies Record<Answers['log'], Stop['marks']>;
const DECIDING =
  /^(acks|enable\.idempotence|retries|transactional\.id|(processing|delivery)\.guarantee|exactly\.once\.support)$/;

/** As a default, no transactional id and endless retries need no mention. */
const UNREMARKABLE = [null, String(INT32_MAX)];

export const skipsFailed = ({ notes }: ConsumerCheck): boolean =>
  notes.some(({ code }) => code === 'skips-failed-records');

const isJudged = ({ marks: [mark] }: Stop): boolean => !/^(refused|unknown|unseen)$/.test(mark);

function unseen(t: Translator, part: Part, text: string = t(`present.way.unseen.${part}`)): Stop {
  return { part, marks: ['unseen'], word: t('present.way.notSeen'), text, settings: [] };
}

function unjudged(t: Translator, part: Part, { guarantee }: ProducerCheck | ConsumerCheck): Stop {
  const mark = guarantee === 'refused' ? guarantee : 'unknown';
  return {
    part,
    marks: [mark],
    word: t(`check.guarantee.${mark}`),
    text: t(`present.way.${mark}`),
    settings: [],
  };
}

function producerStop(t: Translator, producer?: ProducerCheck): Stop {
  if (!producer) return unseen(t, 'producer');
  const { answers, guarantee } = producer;
  if (!answers) return unjudged(t, 'producer', producer);
  const settings = producer.settings.filter(
    ({ name, value, line }) => DECIDING.test(name) && (line ?? !UNREMARKABLE.includes(value)),
  );
  const word = t(`check.guarantee.${guarantee}`);
  return {
    part: 'producer',
    marks: IN_THE_LOG[answers.log],
    word,
    text: t(`check.log.${answers.log}`),
    settings,
  };
}

function topicStop(t: Translator, producer?: ProducerCheck): Stop {
  if (!producer?.answers) return unseen(t, 'topic');
  const { answers, topic } = producer;
  const [{ answer, minInsyncReplicas }, another] = answers.durability as [Answers['durability'][0], unknown?];
  const texts = durabilityTexts(t, answers);
  if (another && topic.replicationFactor > 1)
    return unseen(t, 'topic', texts.length === 1 ? texts[0] : t('present.way.eitherMinimum'));
  const isShort =
    answer === 'neverWritable' && riskOfTopic(minInsyncReplicas, topic.replicationFactor) !== 'loses';
  const marks: Stop['marks'] = answer === 'replicated' ? ['stored'] : isShort ? ['failed'] : ['lost'];
  const settings = topic.settings.filter(({ value }) => value !== null);
  return { part: 'topic', marks, word: t(`present.way.topic.${answer}`), text: texts[0] ?? '', settings };
}

function consumerStop(t: Translator, consumer?: ConsumerCheck): Stop {
  if (!consumer) return unseen(t, 'consumer');
  const { guarantee, commit, deciding, reason } = consumer;
  if (guarantee === 'refused' || guarantee === 'unknown') return unjudged(t, 'consumer', consumer);
  const marks = { 'can-lose': 'lost', 'at-least-once': 'duplicated', transactional: 'deduplicated' } as const;
  return {
    part: 'consumer',
    marks: [marks[guarantee]],
    word: t(`check.guarantee.${guarantee}`),
    text: t(`present.way.commit.${reason === 'newGroupAtEachStart' ? 'newGroup' : commit}`),
    settings: consumer.settings.filter(
      ({ name, line }) =>
        deciding.includes(name) || (line && /^(isolation\.level|auto\.offset\.reset)$/.test(name)),
    ),
  };
}

/** No file shows the code that books, so this is never the good case: only a unique id there stops a repeat. */
function effectStop(t: Translator, before: Stop[], { producer, consumer }: Clients): Stop {
  const isRead = isJudged(before.at(-1) as Stop);
  const isLostBefore = before.some(({ marks }) => marks.includes('lost') || marks.includes('failed'));
  const skips = isRead && consumer !== undefined && skipsFailed(consumer);
  const isMissing = isLostBefore || skips;
  const mayBeMissing = isRead && !isMissing && !before.every(isJudged);
  const text = [
    isLostBefore && t('present.way.effect.lostBefore'),
    skips && t('present.way.effect.skipped'),
    t(isRead ? 'present.way.effect.needsId' : 'present.way.unseen.effect'),
    isRead && producer?.answers?.readsAborted && t('check.effect.readsAborted'),
    mayBeMissing && t('present.way.effect.arrivalUnseen'),
  ]
    .filter(Boolean)
    .join('\n');
  const stop = (word: string, ...marks: Stop['marks']): Stop => ({
    part: 'effect',
    marks,
    word,
    text,
    settings: [],
  });
  if (!isRead)
    return isMissing ? stop(t('present.way.effect.missing'), 'lost', 'unseen') : unseen(t, 'effect');
  if (isMissing) return stop(t('present.way.effect.missingOrTwice'), 'lost', 'duplicated');
  return stop(t('present.way.effect.twice'), 'duplicated', ...(mayBeMissing ? (['unseen'] as const) : []));
}

/** What can become of one transfer, from the producer to its effect. */
export function wayOf(t: Translator, clients: Clients): Stop[] {
  const { producer, consumer } = clients;
  const before = [producerStop(t, producer), topicStop(t, producer), consumerStop(t, consumer)];
  return [...before, effectStop(t, before, clients)];
}

/** The sentence of the client that is worse off, since a safe producer must not speak for a consumer that loses. */
export function headlineOf(
  t: Translator,
  { role, producer, consumer }: Clients,
): { title: string; mark: Mark } {
  const lines = [
    ...(producer ? [{ title: headlineText(t, producer), mark: producerStop(t, producer).marks[0] }] : []),
    ...(consumer ? [{ title: consumerText(t, consumer), mark: consumerStop(t, consumer).marks[0] }] : []),
  ];
  const chosen = lines.at(role === 'consumer' ? -1 : 0) ?? { title: t('check.noProducer'), mark: 'unseen' };
  if (/^(refused|unknown|lost)$/.test(chosen.mark)) return chosen;
  return lines.find(({ mark }) => mark === 'lost') ?? chosen;
}

/** What the ledger holds of a transfer that meets this at its last stop. */
export function bookedText(t: Translator, mark: Mark): string {
  return mark === 'unseen' ? '?' : moneyOf(t, mark === 'lost' ? 0 : 2);
}
