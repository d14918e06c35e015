import { renderToStaticMarkup } from 'react-dom/server';
import { IntlProvider } from 'use-intl';
import { describe, expect, test } from 'vitest';
import { compose } from '@/components/pictures/flow/compose';
import { FlowSvg } from '@/components/pictures/flow/flow-svg';
import { RunView } from '@/lib/core/view/run-view';
import { LOCALES, messagesFor, translatorFor } from '@/lib/i18n';
import { viewOf as viewOfScenario } from '../support/view';
import { viewOf, watch } from './views';

const composed = (view, focus, locale = 'en', width = 2000) =>
  compose({ view, t: translatorFor(locale), focus, steps: [], width, mostRows: 5 });

/** Without the mark for a slow answer, which a busy machine can cause in any run. */
const story = (view) =>
  composed(view, view.firstAnomaly())
    .placed.flatMap(({ mark }) => (mark.strong && mark.title) || [])
    .filter((title) => title !== 'Answers');

/** Pairs of things that share a place on one lane. The producer's labels have a line of their own. */
function collisions({ placed }) {
  const boxes = placed.flatMap(({ row, x, half, label }) => [
    { line: row, left: x - half, right: x + half },
    ...(label ? [{ line: row === 0 ? -1 : row, ...label }] : []),
  ]);
  return boxes.filter((a, index) =>
    boxes.slice(0, index).some((b) => a.line === b.line && a.left < b.right && b.left < a.right),
  );
}

describe.concurrent('the diagram tells what happened', () => {
  test.for([
    ['retry-lose-ack', ['Produce m3', 'Stored', 'Ack lost', 'Connection cut', 'Retry m3', 'Stored again']],
    [
      'retry-slow-ack',
      ['Produce m3', 'Stored', 'Ack delayed', 'Timeout', 'Retry m3', 'Stored again', 'Too late'],
    ],
    ['retry-rejected', ['Produce m3', 'Rejected', 'Retry m3', 'Stored']],
    ['leader-acks1', ['Produce m4', 'Stored', 'Killed', 'Success reported', 'New leader', 'Cut off']],
    ['kafkajs-retries-run-out', ['Produce m4', 'Dropped as a repeat', 'Success reported']],
    ['consumer-commit-before', ['Produce m4', 'Stored', 'Commit', 'Crash', 'Never booked', 'Successor']],
  ])('%s', async ([name, titles], { expect }) => {
    const { view } = await watch(name);
    expect(story(view).toSorted()).toEqual(titles.toSorted());
  });
});

test('among many attempts, the one that stores the record is drawn', async () => {
  const error = 'REQUEST_TIMED_OUT';
  const view = await viewOfScenario({
    producer: { 'enable.idempotence': true, retries: 20 },
    application: { messages: 1 },
    faults: [
      { kind: 'reject', error, message: 1, times: 8 },
      { kind: 'fail-after-write', error, message: 1, times: 8 },
    ],
  });
  const titles = composed(view, 1).placed.map(({ mark }) => mark.title);
  expect(titles.filter((title) => /^Stored|more attempts$/.test(title))).toEqual([
    expect.stringContaining('more attempts'),
    'Stored',
    expect.stringContaining('more attempts'),
  ]);
});

test('a loss shows even if the cluster never revealed the record', async () => {
  const { events } = await watch('leader-acks1');
  const hidden = (event) =>
    ['replica', 'truncated'].includes(event.type) || (event.type === 'batch' && event.messages[0] === 4);
  expect(story(viewOf(events.filter((event) => !hidden(event)))).slice(-2)).toEqual([
    'New leader',
    'Missing',
  ]);
});

test('with acks=0 the request leaves before success is reported', async () => {
  const titles = story((await watch('acks0-lose-request')).view);
  expect(titles[0]).toBe('Produce m3');
  expect(titles.slice(1).sort()).toEqual(['Request lost', 'Success reported']);
});

test.for(['kafkajs-unawaited-sends', 'transaction-lose-commit-ack-restart', 'followers-unclean-election'])(
  'nothing collides at any moment of %s, in any language',
  async (name) => {
    const { events } = await watch(name);
    const view = new RunView(events[0]);
    let marks = 0;
    for (const event of events.slice(1)) {
      view.add(event);
      for (const locale of LOCALES) {
        for (const composition of [composed(view, null, locale, 500), composed(view, 3, locale, 800)]) {
          expect(collisions(composition)).toEqual([]);
          marks += composition.placed.length;
        }
      }
    }
    expect(marks).toBeGreaterThan(events.length);
  },
);

test('it renders without a browser, with each step’s badge on that step’s mark', async () => {
  const { view, events } = await watch('retry-lose-ack');
  const steps = [{ number: 7, event: events.find(({ type }) => type === 'dropped') }];
  const svg = renderToStaticMarkup(
    <IntlProvider locale="de" timeZone="UTC" messages={messagesFor('de')}>
      <FlowSvg view={view} focus={3} width={800} height={240} steps={steps} />
    </IntlProvider>,
  );
  const mark = svg.split('data-event=').find((part) => part.includes('data-step="7"'));
  expect(mark).toMatch(/^"dropped".*Ack verloren/);
  expect(svg).toMatch(/^<svg width="800" height="240"/);
  expect(svg).not.toContain('NaN');
});
