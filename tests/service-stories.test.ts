// Over the events of real runs: `acklab proxy --events` with KafkaJS, confluent-kafka and Kafka Streams.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { libraryOf } from '@/lib/core/clients/library';
import { migrated } from '@/lib/core/events/migrations';
import { parseEvent } from '@/lib/core/events/schema';
import { viewOfEvents } from '@/lib/core/view/replay';
import { cureFor } from '@/lib/explain/cure/cure';
import { diagnose, unnoticedFindings } from '@/lib/explain/diagnosis/diagnose';
import { storyOf } from '@/lib/explain/story/story';
import { accountOf } from '@/lib/explain/wording/account';
import { sentenceOf } from '@/lib/explain/wording/sentence';
import { findingSize, logExcerpt, trialSentence } from '@/lib/features/trial/wording';
import { LOCALES, translatorFor } from '@/lib/i18n';
import { resultText } from '@/server/cli/result-text';
import { storyLines } from '@/server/cli/story-text';

const t = translatorFor('en', 'messages');

function eventsOf(name) {
  const { events, eventsVersion } = JSON.parse(
    readFileSync(`tests/fixtures/service/recorded/${name}.json`, 'utf8'),
  );
  return migrated(events, eventsVersion).map(parseEvent);
}

const viewOf = (name, edit = (event) => event) => viewOfEvents(eventsOf(name).flatMap(edit));
const causesIn = (view) => unnoticedFindings(view).map(({ anomaly, cause }) => `${anomaly} ${cause}`);
const accountIn = (view, words = t) => accountOf(words, view, unnoticedFindings(view)[0]);
const titlesOf = (name, message) => storyOf(viewOf(name), message, t).steps.map(({ title }) => title);

const BUGS = [
  ['commit-first', 'ledger.lost skipped', /Await the work before eachMessage returns/],
  ['commit-first-librdkafka', 'ledger.lost skipped', /In librdkafka: Commit by hand only after the work/],
  ['worker-pool', 'ledger.lost skipped', /In KafkaJS: .* use eachBatch/],
  ['offset-store', 'ledger.lost offset-store', /enable\.auto\.offset\.store=false/],
  ['store-on-close', 'ledger.lost offset-store', /enable\.auto\.offset\.store=false/],
  ['latest', 'ledger.lost started-at-latest', /fromBeginning: true/],
  ['filtered', 'ledger.lost passed-over', /--dead-letter/],
  ['crash-before-commit', 'ledger.duplicated read-again', /unique key/],
  ['sigterm-before-commit', 'ledger.duplicated read-again', /unique key/],
  ['commit-refused', 'ledger.duplicated read-again', /unique key/],
  ['frozen', 'ledger.duplicated read-again', /unique key/],
  ['output-gave-up', 'ledger.duplicated read-again', /one Kafka transaction.*unique key/],
  ['booked-twice', 'ledger.duplicated handled-twice', /Where the code tries again/],
  ['unflushed', 'output.lost output-unflushed', /In librdkafka: .* Call flush\(\)/],
  ['output-redelivered', 'output.duplicated read-again', /sendOffsets\(\)/],
  ['streams', 'output.duplicated read-again', /In Kafka Streams: .*exactly_once_v2/],
  ['output-retry', 'output.duplicated client-retry', /idempotent: true/],
  ['zombie-transaction', 'output.duplicated zombie', /one transactionalId for each input partition/],
  ['marked-first', 'log.lost ack-not-awaited', /before you mark a message as sent/],
  ['error-ignored', 'log.lost ack-not-awaited', /do not swallow/],
  ['exit-without-flush', 'log.lost ack-not-awaited', /Call flush\(\)/],
  ['acks-0', 'log.lost never-arrived', /acks=all/],
  ['outbox-again', 'log.duplicated successor-repeats', /--allow duplicated/],
  ['relay-retry', 'log.duplicated client-retry', /idempotent: true/],
];

describe.each(BUGS)('%s', (name, cause, advice) => {
  test(`has the one cause ${cause}, whatever the plan says`, () => {
    expect(causesIn(viewOf(name))).toEqual([cause]);
    const unplanned = (event) => {
      if (event.type === 'fault-fired') return [];
      return event.type === 'started' ? { ...event, scenario: { ...event.scenario, faults: [] } } : event;
    };
    if (name !== 'acks-0') expect(causesIn(viewOf(name, unplanned))).toEqual([cause]);
  });

  test('gets advice with what that leaves open, and none of the bank’s settings', () => {
    const view = viewOf(name);
    const account = accountIn(view);
    expect(account.advice.join(' ')).toMatch(advice);
    expect(account.advice.at(-1)).toMatch(/^Still open: /);
    expect(cureFor(view, unnoticedFindings(view)[0].messages[0])).toBeNull();
    for (const locale of LOCALES) {
      const texts = Object.values(accountIn(view, translatorFor(locale, 'messages'))).join(' ');
      expect(texts).not.toMatch(/transfer|überweisung|\bEUR\b|service\.(step|why|advice)|undefined/i);
    }
  });
});

test('a write that died with the leader is told from one whose error was ignored', () => {
  expect(causesIn(viewOf('acks-1'))).toEqual(['log.lost failover', 'log.lost ack-not-awaited']);
});

test.each([
  ['marked-first', /died before Kafka had the message/],
  ['error-ignored', /write failed and was never sent again/],
  ['exit-without-flush', /ended without having sent it/],
])('%s says how the missing wait came out', (name, way) => {
  expect(accountIn(viewOf(name)).cause).toMatch(way);
});

test('only librdkafka is suspected of its offset store, and an unknown client gets general advice', () => {
  const view = viewOf('offset-store', (event) =>
    event.type === 'client-named' ? { ...event, client: 'other 1' } : event,
  );
  expect(causesIn(view)).toEqual(['ledger.lost skipped']);
  expect(accountIn(view).advice.filter((text) => text.startsWith('In '))).toEqual([]);
  expect(libraryOf({ client: 'apache-kafka-java 4.3.1', assignor: 'range' })).toBe('java');
});

test('a loss is unexplained where no commit was seen', () => {
  const view = viewOf('commit-first', (event) => (event.type.startsWith('commit-') ? [] : event));
  expect(causesIn(view)).toEqual(['ledger.lost unexplained']);
  expect(accountIn(view).advice).toEqual([]);
});

test('an output that is doubled with its booking has the same cause', () => {
  expect(diagnose(viewOf('output-gave-up'), 3).map(({ cause }) => cause)).toEqual([
    'read-again',
    'read-again',
  ]);
});

describe('the story', () => {
  test('of a commit before the work', () => {
    expect(accountIn(viewOf('commit-first')).title).toBe('Lost: commit before the work');
    expect(accountIn(viewOf('commit-first')).storyTitle).toBe(
      'Story of message 3 (id pay-c; payments-0, offset 2)',
    );
    expect(titlesOf('commit-first', 3)).toEqual([
      'acklab writes it to the input',
      'Instance 1 fetches it',
      'Instance 1 commits its offset',
      'Instance 1 is killed',
      '--booked does not show it',
      'Instance 2 takes over',
    ]);
  });

  test('of a frozen instance', () => {
    expect(titlesOf('frozen', 3).slice(2)).toEqual([
      'Instance 1 freezes',
      'Instance 1 loses the partition',
      'Instance 2 fetches it again',
      'Instance 2 commits its offset',
      'Instance 1 wakes',
      'Instance 1’s commit is refused',
      '--booked shows it twice',
    ]);
  });

  test('of an outbox that sends again', () => {
    expect(titlesOf('outbox-again', 2)).toEqual([
      'The service sends it',
      'The broker stores it',
      'Instance 1 is killed',
      'Instance 2 starts',
      'The service sends it again',
      'It is stored again',
    ]);
  });

  test('of a message that a zombie’s commit has read again', () => {
    expect(titlesOf('zombie-transaction', 4)).toContain('Instance 1 moves the offset back');
  });

  test('leaves out writes to a topic that is not judged', () => {
    expect(accountIn(viewOf('streams')).steps.join()).not.toMatch(/changelog/);
    expect(titlesOf('streams', 2).filter((title) => title.startsWith('The service sends'))).toHaveLength(2);
  });

  test('can be told at every moment of a run', () => {
    const events = eventsOf('zombie-transaction');
    const lengths = events.map(
      (_, last) => storyOf(viewOfEvents(events.slice(0, last + 1)), 3, t).steps.length,
    );
    expect([lengths[0], lengths.at(-1)]).toEqual([0, 15]);
  });
});

describe('the sentence', () => {
  test.each([
    ['commit-first', '4 messages in the input: the message with id pay-c was never booked', 'lost'],
    ['marked-first', '3 messages, 2 in the log: the message with id a-2 was lost', 'lost'],
    ['clean', '4 messages in the input: each booked once', 'stored'],
    ['blind', '4 messages in the input: what the service did with them is not tested', 'undecided'],
  ])('of %s', (name, text, tone) => {
    const { lead, clauses } = sentenceOf(t, viewOf(name));
    expect([`${lead}: ${clauses[0].text}`, clauses[0].tone]).toEqual([text, tone]);
  });

  test('is not green for a survived fault if nothing behind the input was looked at', () => {
    const view = viewOf('clean', (event) => {
      if (event.type === 'ledger-read') return [];
      return event.type === 'started' ? { ...event, service: { ...event.service, ledger: false } } : event;
    });
    const { clauses, caveat } = sentenceOf(t, view);
    expect([clauses[0].tone, caveat]).toEqual(['undecided', expect.stringMatching(/proves nothing/)]);
    expect(storyOf(view, 3, t).endings.map(({ tone }) => tone)).toEqual(['undecided']);
  });

  test('in the terminal gives the service no credit for acklab’s own input', () => {
    const events = eventsOf('commit-first');
    const result = { ...viewOfEvents(events).judge.result(), ids: { 3: 'pay-c' } };
    const text = resultText(result, storyLines(result, events));
    expect(text).toMatch(/Ledger: lost: 3 \(id pay-c\).*What to change:/s);
    expect(text).not.toMatch(/Log:|sent by|No setting/);
  });

  test('of a passed trial names what was not looked at', () => {
    const cell = (state) => ({ state, faults: [], harms: [] });
    const rows = [{ name: 'loseAck', cells: { early: cell('clean'), middle: cell('skipped') } }];
    const trial = { phase: 'done', baseline: cell('clean'), rows, notCovered: ['budget', 'ledger', 'pairs'] };
    expect(trialSentence(t, trial)).toMatch(
      /^Passed: .* Not looked at: effects outside Kafka; 1 further plan\.$/,
    );
    expect(trialSentence(t, { ...trial, notCovered: ['pairs'] })).not.toMatch(/Not looked at/);
  });
});

test('a finding’s size counts messages', () => {
  expect(findingSize(t, { scenario: { faults: [{}], application: { messages: 1 } } })).toBe(
    '1 fault, 1 message',
  );
});

test('the log is shown around the kill', () => {
  const lines = (source) => Array.from({ length: 30 }, (_, index) => `[${source}] ${index}`);
  const shown = logExcerpt([...lines(1), '[acklab] Sent SIGKILL to instance 1.', ...lines(2)]);
  expect([...shown.slice(0, 2), ...shown.slice(-2)]).toEqual(['…', '[1] 20', '[2] 8', '…']);
  expect(logExcerpt(['[1] up'])).toEqual(['[1] up']);
});
