import { expect, test } from 'vitest';
import { Playhead } from '@/components/panels/playback/playhead';
import { compose } from '@/components/pictures/flow/compose';
import { logTable } from '@/lib/core/view/log-columns';
import { viewOfEvents } from '@/lib/core/view/replay';
import { storyOf } from '@/lib/explain/story/story';
import { firstBlow } from '@/lib/features/lessons/showing';
import { translatorFor } from '@/lib/i18n';
import { SHIPPED } from '../support/shipped';
import { watch } from './views';

const t = translatorFor('en');

/** Each step of the story, with the mark that bears its number. */
function badged(view, focus) {
  const { steps } = storyOf(view, focus, t);
  const { placed } = compose({ view, t, focus, steps, width: 3000, mostRows: 6 });
  return steps.map(({ kind, number }) => {
    const mark = placed.find(({ mark }) => mark.steps?.includes(number))?.mark;
    return `${kind}: ${mark && `${typeof mark.lane === 'number' ? 'broker' : mark.lane} ${mark.title ?? mark.shape.text ?? mark.shape}`}`;
  });
}

test('after an abort, with a consumer and output, each number stands on the mark of its step', async () => {
  const { view } = await watch({
    producer: { 'transactional.id': 'transfers' },
    consumer: { output: true, 'isolation.level': 'read_uncommitted' },
    faults: [{ kind: 'abort-transaction', message: 2 }],
  });
  expect(badged(view, 2)).toEqual([
    'sent: producer Produce m2',
    'stored: broker Stored',
    'abortChosen: producer Abort',
    'aborted: broker abort',
    'booked: consumer Phantom booking',
    'output: consumer Output',
  ]);
});

test('every step of every shipped story has its mark, and every shipped fault its pause', async () => {
  const steps = [];
  for (const { file: name, scenario } of SHIPPED) {
    const { view, events } = await watch(scenario);
    steps.push(...badged(view, view.firstAnomaly() ?? 1));
    expect(firstBlow(events) !== undefined, name).toBe(view.scenario.faults.length > 0);
  }
  expect(steps.filter((step) => step.endsWith('undefined'))).toEqual([]);
  expect(steps).toEqual(
    expect.arrayContaining([
      'ackDelayed: network Ack delayed',
      'errorAfterWrite: network Ack changed to an error',
      'outputAborted: consumer abort',
      'followersStop: broker Stopped',
    ]),
  );
});

test('a step to an ack counts it as acknowledged, forwards and backwards', async () => {
  const { view, events } = await watch('no-fault');
  const playhead = new Playhead(view);
  const stops = [];
  for (let at = playhead.after(1); at.count < events.length; at = playhead.step(at, 1, [])) stops.push(at);
  for (const at of stops) {
    const acks = events.slice(0, at.count).filter(({ type }) => type === 'delivered');
    expect(playhead.viewAt(at).judge.counters().acknowledged).toBe(acks.length);
  }
  expect(stops.length).toBeGreaterThan(20);
  expect(stops.slice(1).map((at) => playhead.step(at, -1, []))).toEqual(stops.slice(0, -1));
});

test('the high watermark stands behind the last record below it, ahead of those that were cut off', async () => {
  const { view } = await watch('followers-unclean-election');
  const [columns] = logTable(view).partitions;
  const cutAt = columns.log.cuts[0].from;
  expect(columns.at(columns.edgeOf(cutAt) - 1).record.offset).toBe(cutAt - 1);
  expect(columns.at(columns.edgeOf(cutAt)).gap.outcome).toBe('lost');
});

test('the pause comes once the ack is lost, and before the producer can know', async () => {
  const { events } = await watch('retry-lose-ack');
  const { count, fault } = firstBlow(events);
  expect([fault, events[count - 1].type]).toEqual([0, 'dropped']);
  expect(viewOfEvents(events, count).judge.counters()).toMatchObject({ retries: 0, duplicated: 0 });
  expect(firstBlow(events.slice(0, count - 1))).toBeUndefined();
});
