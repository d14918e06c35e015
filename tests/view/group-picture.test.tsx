import { renderToStaticMarkup } from 'react-dom/server';
import { IntlProvider } from 'use-intl';
import { expect, test } from 'vitest';
import { compose as composeFlow } from '@/components/pictures/flow/compose';
import { compose } from '@/components/pictures/group/compose';
import { GroupSvg } from '@/components/pictures/group/group-svg';
import { scaleOf } from '@/components/pictures/group/scale';
import { gapsOf, ticksOf } from '@/components/pictures/group/ticks';
import { RunView } from '@/lib/core/view/run-view';
import { storyOf } from '@/lib/explain/story/story';
import { messagesFor, translatorFor } from '@/lib/i18n';
import { watch } from './views';

const t = translatorFor('en');

const CROWD = {
  topic: { partitions: 12 },
  application: { keys: 0, messages: 60, intervalMs: 20 },
  consumer: { members: 8, bookingMs: 30, commit: 'batch' },
  faults: [
    { kind: 'fail-booking', message: 5, times: 4 },
    { kind: 'crash-consumer', message: 12 },
    { kind: 'pause-consumer', message: 21 },
    { kind: 'add-consumer', message: 30 },
    { kind: 'remove-consumer', message: 44 },
  ],
};

const titles = (view, focus = view.firstAnomaly()) =>
  compose({ view, t, focus, steps: [] }, 3000, 1).placed.flatMap(({ mark }) =>
    mark.title && !mark.routine
      ? `${mark.member} ${[mark.title, mark.detail].filter(Boolean).join(': ')}`
      : [],
  );

test.concurrent.for([
  ['consumer-worker-pool', ['1 m1 takes 5\u00a0s', '1 Crash: m1 +6 unbooked, and passed', '1 Successor']],
  ['consumer-commit-batch', ['1 Crash: m1–4 booked, not committed', '1 Successor', '1 Booked again']],
  ['consumer-poison-retry', ['1 m4 fails 5 times']],
  ['consumer-poison-skip', ['1 m4 fails 2 times', '1 Skipped']],
  ['consumer-poison-dead-letter', ['1 m4 fails 3 times', '1 Dead-lettered']],
  ['consumer-deployment', ['1 Shuts down', '1 New member']],
  ['consumer-latest', ['1 Starts at offset 10: P0']],
  ['consumer-pause', ['1 Freezes', '2 New member', '1 Booked again', '1 Commit refused: UNKNOWN_MEMBER_ID']],
  ['consumer-commit-retried', ['1 Commit unanswered', '1 Stored, answer lost']],
  ['consumer-commit-after', ['1 acklab ends the old session: instead of waiting 30\u00a0s']],
])('the lanes tell what happened in %s', async ([name, told], { expect }) => {
  expect(titles((await watch(name)).view)).toEqual(expect.arrayContaining(told));
});

test('nothing collides or sticks out at any moment of a crowded run, and every booking is drawn', async () => {
  const { events } = await watch(CROWD);
  const view = new RunView(events[0]);
  const faults = [];
  let drawn = 0;
  for (const [index, event] of events.slice(1).entries()) {
    view.add(event);
    if (index % 7 > 0 && view.isGrowing) continue;
    const [width, titleRows, focus] = [[280, 530, 850][index % 3], (index >> 2) % 3, index % 2 ? 12 : null];
    const composition = compose({ view, t: translatorFor('de'), focus, steps: [] }, width, titleRows);
    for (const member of view.group.members.spans.keys()) {
      const lane = composition.placed.filter(({ mark }) => mark.member === member);
      if (lane.some(({ x, right }, place) => x < (lane[place - 1]?.right ?? 0) || right > width))
        faults.push(`${index}: a mark of member ${member} has no room`);
      const { bookings } = view.group.history.routineOf(member);
      const ticks = ticksOf(bookings, gapsOf(lane, composition, width), scaleOf(composition, width));
      for (const booking of bookings.filter((one) => one >= composition.first && one <= composition.last)) {
        const hasMark = lane.some(({ mark }) => mark.index === booking && mark.shape);
        if (hasMark || ticks.some(({ first, last }) => first <= booking && booking <= last)) drawn++;
        else faults.push(`${index}: booking ${booking} is missing`);
      }
    }
  }
  expect(faults).toEqual([]);
  expect(drawn).toBeGreaterThan(500);
});

test('each step at the consumer has its number on its member’s lane, and in the flow', async () => {
  const { view } = await watch('consumer-pause');
  const { steps } = storyOf(view, 4, t);
  const { placed } = compose({ view, t, focus: 4, steps }, 530, 2);
  const atConsumer = steps.filter(({ event }) => view.group.processOf(event));
  expect(atConsumer.length).toBeGreaterThan(1);
  expect(
    atConsumer.map(({ number }) => placed.find(({ mark }) => mark.steps?.includes(number))?.mark.member),
  ).toEqual(atConsumer.map(({ event }) => view.group.processOf(event).member));
  const flow = composeFlow({ view, t, focus: 4, steps, width: 3000, mostRows: 6 }).placed.map(
    ({ mark }) => mark.title,
  );
  expect(flow).toEqual(expect.arrayContaining(['#1: Freezes', '#2: New member', '#1: Booked again']));
  expect(flow.join()).not.toContain('Successor');
});

test('it renders without a browser', async () => {
  const { view } = await watch(CROWD);
  const svg = renderToStaticMarkup(
    <IntlProvider locale="de" timeZone="UTC" messages={messagesFor('de')}>
      <GroupSvg view={view} focus={12} width={900} heights={{ lane: 22, lag: 30 }} />
    </IntlProvider>,
  );
  expect(svg.match(/data-member=/g).length).toBeGreaterThanOrEqual(8);
  expect(svg).not.toMatch(/NaN|Infinity/);
});

test('a narrow column keeps the crash that lost the message in focus', async () => {
  const { view } = await watch({
    consumer: { commit: 'before', bookingMs: 10 },
    faults: [4, 7, 9].map((message) => ({ kind: 'crash-consumer', message })),
  });
  const { placed } = compose({ view, t, focus: 4, steps: [] }, 200, 1);
  const crashes = placed.filter(({ mark }) => mark.hint?.startsWith('Crash')).map(({ mark }) => mark.message);
  expect(crashes).toContain(4);
  expect(crashes).not.toContain(9);
});
