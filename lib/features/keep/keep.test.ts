import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { EVENTS_VERSION } from '@/lib/core/events/migrations';
import { DEFAULT_CONSUMER } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { ACKLAB_VERSION } from '@/lib/version';
import { drawnScenarios } from '@/tests/support/drawn';
import { csvText, eventsCsv } from './csv';
import { KeepError } from './keep-error';
import { labLink, readLink } from './link';
import { historyJson, openBytes, openText } from './open';
import { readRecording, recordingOf } from './recording';

const sample = (name) => readFileSync(`tests/fixtures/stored/${name}`);
const LINK = sample('link-1.txt').toString().trim();
const RECORDING = sample('recording-1.json').toString();
const SCENARIO = parseScenario({
  title: 'Überweisung 2 doppelt',
  application: { messages: 3 },
  consumer: {},
  changes: [{ message: 3, producer: { 'enable.idempotence': true } }],
  faults: [{ kind: 'lose-ack', message: 2 }],
});

function problemOf(open) {
  try {
    open();
  } catch (error) {
    if (error instanceof KeepError) return error.problem;
    throw error;
  }
  return 'opened';
}

function edited(edit) {
  const recording = JSON.parse(RECORDING);
  recording.events[0].environment.acklab = ACKLAB_VERSION;
  edit(recording, (type) => recording.events.findLast((event) => event.type === type));
  return Buffer.from(JSON.stringify(recording));
}

function migrated(recording) {
  const environment = { ...recording.environment, clock: 'real' };
  const onKafkaJs = ({ scenario }) => ({
    ...scenario,
    client: 'kafkajs',
    consumer: { ...DEFAULT_CONSUMER, ...scenario.consumer },
  });
  const [started] = recording.events;
  const events = recording.events
    .with(0, { ...started, scenario: onKafkaJs(started), environment })
    .map((event) => (event.type === 'consumer-started' ? { ...event, member: 1 } : event));
  return {
    ...recording,
    scenario: onKafkaJs(recording),
    environment,
    events,
    verdict: { ...recording.verdict, ledger: { ...recording.verdict.ledger, deadLettered: [] } },
    eventsVersion: 2,
    notTested: ['output'],
  };
}

// These files are never written anew: a new version of a form gets a sample of its own beside them.
describe('what version 1 stored still opens', () => {
  test('a link', () => expect(openBytes(sample('link-1.txt'))).toEqual({ scenario: SCENARIO }));

  test('a scenario with its verdict', () => {
    const expected = { log: { duplicated: [2] }, ledger: { duplicated: [2] } };
    expect(openBytes(sample('scenario-1.yaml'))).toEqual({ scenario: { ...SCENARIO, expect: expected } });
  });

  test('a recording, whole', () => {
    const { view } = openBytes(sample('recording-1.json'));
    expect(view.verdict().ledger.duplicated).toEqual([2]);
    expect(recordingOf(view)).toEqual(migrated(JSON.parse(RECORDING)));
  });

  test('a history, whole', () => {
    const { history } = openBytes(sample('history-1.json'));
    expect(history[0].view.scenario).toEqual(SCENARIO);
    const stored = JSON.parse(sample('history-1.json'));
    const runs = stored.history.map((run) => ({ ...run, recording: migrated(run.recording) }));
    expect(JSON.parse(historyJson(history))).toEqual({ ...stored, history: runs });
  });

  test('the CSV keeps its columns', () => {
    const table = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
    const rows = table(eventsCsv(readRecording(sample('recording-1.json')).timeline.events));
    const plain = ({ details, ...row }) => ({ ...row, details: JSON.parse(details || '{}') });
    const stored = table(sample('events-1.csv').toString()).map((row) => ({ ...row, eventsVersion: '2' }));
    expect(rows.map(plain)).toMatchObject(stored.map(plain));
    const copies = rows.filter(({ type, messages }) => type === 'batch' && messages === '2');
    expect(copies.map(({ offset }) => offset)).toEqual(['1', '2']);
  });
});

describe('a link', () => {
  test('holds any scenario and any title', () => {
    for (const scenario of drawnScenarios(100, 1)) expect(readLink(labLink(scenario))).toEqual(scenario);
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (title) => {
        const scenario = parseScenario({ title });
        expect(readLink(labLink(scenario))).toEqual(scenario);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['of another host', LINK.replace('http://127.0.0.1:3000', 'https://kafka.example/lab')],
    ['in brackets and a sentence', `<${LINK}>.`],
    ['wrapped and quoted by a mail program', `> ${LINK.replace(/.{70}/g, '$&\r\n> ')}`],
    ['wrapped by a mail gateway', `https://gateway.example/?url=${encodeURIComponent(LINK)}&data=05`],
  ])('opens %s', (_, text) => expect(openText(text)).toEqual({ scenario: SCENARIO }));

  test('in the comment of a scenario is only a comment', () => {
    expect(openText(`# ${LINK}\nseed: 7`).scenario).toEqual(parseScenario({ seed: 7 }));
  });

  test('is known to be cut off, wherever that was', () => {
    for (let end = LINK.indexOf('='); end < LINK.length; end++) {
      expect(problemOf(() => openText(LINK.slice(0, end)))).toBe('link-cut-off');
    }
  });

  test('is refused if it was changed, is newer or is none', () => {
    expect(problemOf(() => openText(LINK.replace('=1.d', '=1.e')))).toBe('link-damaged');
    expect(problemOf(() => openText(LINK.replace('=1.', '=2.')))).toBe('link-newer');
    expect(problemOf(() => openText('https://kafka.example/'))).toBe('not-a-link');
  });
});

describe('a recording', () => {
  test('opens with a byte order mark, indented, and with CRLF', () => {
    const saved = `\uFEFF${JSON.stringify(JSON.parse(RECORDING), null, 2).replaceAll('\n', '\r\n')}`;
    expect(openBytes(Buffer.from(saved)).view.verdict().log.duplicated).toEqual([2]);
  });

  test.each([
    ['recording-cut-off', Buffer.from(RECORDING.slice(0, -500))],
    ['recording-cut-off', edited(({ events }) => events.pop())],
    ['several-recordings', Buffer.from(RECORDING + RECORDING)],
    ['not-utf8', Buffer.from(`\uFEFF${RECORDING}`, 'utf16le')],
    ['no-events', edited((recording) => delete recording.events)],
    [
      'recording-newer',
      edited((recording) => Object.assign(recording, { eventsVersion: EVENTS_VERSION + 1 })),
    ],
    ['recording-newer', edited((recording) => recording.version++)],
    ['recording-damaged', edited(({ events }) => events.shift())],
    ['recording-damaged', edited(({ verdict }) => verdict.log.duplicated.pop())],
    ['recording-damaged', edited((_, last) => Object.assign(last('told'), { last: 2 ** 40 }))],
    ['recording-damaged', edited((_, last) => Object.assign(last('batch'), { partition: 10 ** 9 }))],
    ['recording-damaged', edited((_, last) => Object.assign(last('batch'), { offset: 77 }))],
    ['recording-damaged', edited((_, last) => Object.assign(last('booked'), { type: '__proto__' }))],
    ['recording-damaged', edited((_, last) => Object.assign(last('booked'), { t: 0 }))],
  ])('is refused as %s (%#)', (problem, bytes) => {
    expect(problemOf(() => openBytes(bytes))).toBe(problem);
    expect(problemOf(() => readRecording(bytes))).toBe(problem);
  });

  test('that is no longer JSON says where', () => {
    expect(() => readRecording(Buffer.from('{"version": 1,}'))).toThrow(/position 14/);
  });

  test('of another release is judged anew', () => {
    const bytes = edited(({ verdict, events }) => {
      verdict.log.duplicated.pop();
      events[0].environment.acklab = '0.0.1';
    });
    expect(readRecording(bytes).verdict().log.duplicated).toEqual([2]);
  });
});

test('a spreadsheet gets text as text, and numbers as numbers', () => {
  const [row] = Papa.parse(csvText([['=1+1', '+1', '-1', '@a', ' =1', '=1\n+1', 'a,"b"', -1]])).data;
  expect(row).toEqual(["'=1+1", "'+1", "'-1", "'@a", "' =1", "'=1\n+1", 'a,"b"', '-1']);
});
