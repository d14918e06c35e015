import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { translatorFor } from '@/lib/i18n';
import { AGENDA_NAMES, AGENDAS, courseOf, courseSchema, isPoll, startMinute, themeOf } from './agenda';
import { CHALLENGES } from './challenges';
import { changedSettings, whatFollows } from './differences';
import { lessonFile, ownLessonId, readLesson } from './file';
import { GLOSSARY } from './glossary';
import { MEASURE_NAMES } from './measures';
import { beliefsOf, POLL_IDS, rightAnswerTo } from './poll';
import { moved, questionsAt, startOf } from './position';
import { LESSONS, WRITTEN_LESSONS } from './shipped';
import { tellingSettings } from './telling-settings';

const BELIEFS = POLL_IDS.flatMap(beliefsOf);
const manual = readFileSync('docs/workshops.md', 'utf8');
const [, SAMPLE] = /```yaml\n(.*?)```/s.exec(manual);
const attempt = (text: string | Buffer, locale = 'en') =>
  readLesson(Buffer.from(text), translatorFor(locale));
const problems = (text, locale?) => attempt(text, locale).problems.join('\n');

function read(text: string) {
  const { lesson, problems: none } = attempt(text);
  expect(none).toBeUndefined();
  return lesson;
}

describe('a lesson file', () => {
  test("the manual's sample reads, and a change lies over the step before", () => {
    const [first, second] = read(SAMPLE).steps;
    expect(first.scenario.producer).toMatchObject({ retries: 3, 'enable.idempotence': false });
    expect(second.scenario.producer).toMatchObject({ retries: 3, 'enable.idempotence': true });
    expect(second.scenario.faults).toEqual(first.scenario.faults);
    expect(first.lead.de).toBe(first.lead.en);
    expect(first.question.de).not.toBe(first.question.en);
  });

  test('reads the same as Windows saves it', () => {
    expect(read(`\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`)).toEqual(read(SAMPLE));
    expect(problems(Buffer.from(SAMPLE, 'latin1'))).toContain('save the file as UTF-8');
  });

  test('names may be typed in any case', () => {
    const text = SAMPLE.replace('measure: copies', "measure: 'ALLCOPIES '").replace(
      'attempts: 2',
      'told: Success',
    );
    expect(read(text).steps[0]).toMatchObject({ measure: 'allCopies', claims: { told: 'success' } });
  });

  test('every shipped lesson reads back, as written and with its defaults filled in', () => {
    for (const [id, written] of Object.entries(WRITTEN_LESSONS)) {
      expect(read(lessonFile(written))).toEqual(LESSONS[id]);
      expect(read(lessonFile(LESSONS[id]))).toEqual(LESSONS[id]);
    }
  });

  test.each([
    [
      'measure: copies',
      'measure: copy',
      /measure must be one of copies/,
      /measure muss einer dieser Werte sein: copies/,
    ],
    [
      'message: 3\n',
      'message: 30\n',
      /message is 30, but the scenario sends 10/,
      /ist 30, aber das Szenario sendet nur 10/,
    ],
    ['is: 2,', 'is: twice,', /is "twice", but copies gives a whole number/, /liefert eine ganze Zahl/],
    ['is: 2,', 'is: 1,', /repeats an earlier option/, /frühere Antwort/],
    ['retries: 3', 'retrys: 3', /did you mean "retries"/, /Ein Schlüssel ist unbekannt \(.*retrys/],
    ['notes:', 'note:', /note is not a key of a lesson file/, /note ist kein Schlüssel/],
    ['version: 1', 'version: 2', /update acklab/, /acklab aktualisieren/],
    ['message: 3\n', 'message: three\n', /must be a whole number/, /muss eine ganze Zahl sein/],
    ['Our payment service', 'x'.repeat(61), /at most 60 characters/, /höchstens 60 Zeichen/],
    ['Our payment service', 'Payments: ours', /not valid YAML/, /Die Datei ist nicht lesbar/],
  ])('%s written as %s is refused with its line, in either language', (good, bad, english, german) => {
    const line = SAMPLE.slice(0, SAMPLE.indexOf(good)).split('\n').length;
    const text = SAMPLE.replace(good, bad);
    expect(problems(text)).toMatch(new RegExp(`^line ${line}: .*${english.source}`));
    expect(problems(text, 'de')).toMatch(new RegExp(`^Zeile ${line}: .*${german.source}`));
  });

  test('a missing text is named, and a scenario file is no lesson', () => {
    expect(problems(SAMPLE.replace(/ +explanation: .*\n/, ''))).toContain(
      'steps[0].explanation needs a text',
    );
    expect(problems('faults: []')).toContain('steps needs at least one entry');
  });

  test('the onError of the application and that of the consumer are two settings', () => {
    const lesson = read(
      SAMPLE.replace('steps:', 'settings: [onError, consumer.onError]\nsteps:').replace(
        'producer: { enable.idempotence: true }',
        'application: { onError: resend }',
      ),
    );
    const [first, second] = lesson.steps;
    expect(tellingSettings(lesson, first)).toEqual(['application/onError', 'consumer/onError']);
    expect(changedSettings(first.scenario, second.scenario)).toEqual(['application/onError']);
  });

  test('an edited file is another lesson', () => {
    expect(ownLessonId(read(`# a comment\n${SAMPLE}`))).toBe(ownLessonId(read(SAMPLE)));
    expect(ownLessonId(read(SAMPLE.replace('retries: 3', 'retries: 4')))).not.toBe(ownLessonId(read(SAMPLE)));
  });

  test('the manual describes every measure', () => {
    expect(MEASURE_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});

test('no shipped text lacks a language', () => {
  const textsIn = (value) =>
    typeof value !== 'object' || value === null
      ? []
      : 'en' in value
        ? [value]
        : Object.values(value).flatMap(textsIn);
  const texts = textsIn([WRITTEN_LESSONS, CHALLENGES, BELIEFS, GLOSSARY]);
  expect(texts.length).toBeGreaterThan(300);
  // Kafka's own terms are the same in both.
  expect(texts.filter(({ en, de }) => !en || !de || (en === de && / \D/.test(en)))).toEqual([]);
});

test('a step changes one thing, but for those that begin another experiment', () => {
  const anew = Object.entries(LESSONS).flatMap(([id, lesson]) =>
    lesson.steps.flatMap((_, index) => (whatFollows(lesson, index) === 'anew' ? [`${id} ${index + 2}`] : [])),
  );
  expect(anew).toEqual([
    'acks-and-isr 4',
    'acks-and-isr 5',
    'transactions 3',
    'client-defaults 3',
    'price 3',
    'deployment 4',
  ]);
});

test('each belief of the poll is settled by a step that offers it as an option', () => {
  for (const { lesson, step, trueIf } of BELIEFS) {
    expect(LESSONS[lesson].steps[step].options.map(({ is }) => is)).toContain(trueIf);
  }
  expect(BELIEFS.map(rightAnswerTo)).toEqual([
    'no',
    'yes',
    'no',
    'yes',
    'no',
    'no',
    'yes',
    'no',
    'yes',
    'no',
  ]);
});

test.each([
  [0, 'bootstrap.servers=kafka:9092', 'java'],
  [1, 'bootstrap.servers=kafka:9092', 'librdkafka'],
  [2, 'mp.messaging.outgoing.transfers.connector=smallrye-kafka', undefined],
])('step %i on defaults runs with what the configuration check finds in %s (%s)', (step, text, client) => {
  const { producer } = LESSONS['client-defaults'].steps[step].scenario;
  expect(checkConfig(text, { client }).producers).toMatchObject([
    { acks: String(producer.acks), idempotent: producer['enable.idempotence'] },
  ]);
});

test('the two polls share no question, and the first has the keys that stored rooms use', () => {
  const keysOf = (agenda) => questionsAt({ agenda, lessons: {} }, startOf(1)).map(({ key }) => key);
  expect(keysOf(AGENDAS.guarantees)).toEqual([0, 1, 2, 3, 4].map((index) => `opening/${index}`));
  expect(keysOf(AGENDAS.consumers)[0]).toBe('opening:consumers/0');
  const taught = AGENDAS.consumers.flatMap((item) => (isPoll(item) ? [] : item.id));
  expect(taught).toEqual(expect.arrayContaining(beliefsOf('consumers').map(({ lesson }) => lesson)));
});

test.each(AGENDA_NAMES)(
  'the agenda on %s takes 90 minutes, and can be walked to its end and back',
  (name) => {
    const course = courseSchema.parse(courseOf(AGENDAS[name], {}));
    expect(course.agenda).toEqual(AGENDAS[name]);
    expect(themeOf(course)).toBe(name);
    expect(startMinute(course.agenda, course.agenda.length)).toBe(90);
    const walk = (from, by) => (from ? [from, ...walk(moved(course, from, by), by)] : []);
    const path = walk(startOf(0), 1);
    expect(course.agenda[path.at(-1).item].kind).toBe('handout');
    expect(walk(path.at(-1), -1).reverse()).toEqual(path);
  },
);

test.each([
  ['en', 'shipment 4', '100\u00a0units'],
  ['de', 'Lieferung 4', '100\u00a0Stück'],
])('a lesson about stock speaks of no money in %s', (locale, who, amount) => {
  const t = translatorFor(locale, 'stock');
  expect(t('verdict.who', { count: 1, first: '4' })).toBe(who);
  expect(t('common.money', { amount: 100 })).toBe(amount);
});
