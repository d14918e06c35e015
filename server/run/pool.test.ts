import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/limits';
import { range } from '@/lib/range';
import { RunPool } from './pool';

function poolOf(limits = {}) {
  const pool = new RunPool({ ...LIMITS, ...limits });
  const running = [];
  const places = {};
  const enter = (name: string, claim = {}) =>
    void pool
      .enter({ messages: 10, stream: false, ...claim }, new AbortController().signal, (place) => {
        places[name] = place;
      })
      .then((slot) => running.push({ name, slot }));
  const names = async () => {
    await null;
    return running.map(({ name }) => name);
  };
  return { enter, running, places, names };
}

test('a seat gets one stream and four runs at once, and does not hold up another seat', async () => {
  const { enter, running, names } = poolOf();
  for (const index of range(1, 2)) enter(`stream ${index}`, { seat: 'a', stream: true });
  for (const index of range(1, 5)) enter(`run ${index}`, { seat: 'a' });
  enter('other', { seat: 'b' });
  expect(await names()).toEqual(['stream 1', 'run 1', 'run 2', 'run 3', 'run 4', 'other']);
  running[0].slot.release();
  running[1].slot.release();
  expect((await names()).slice(6)).toEqual(['stream 2', 'run 5']);
});

test('runs wait for children, and hold up no run that needs none', async () => {
  const { enter, running, names } = poolOf();
  for (const index of range(1, 4)) enter(`java ${index}`, { children: 3 });
  enter('kafkajs');
  expect(await names()).toEqual(['java 1', 'java 2', 'java 3', 'kafkajs']);
  running[0].slot.release();
  expect((await names()).at(-1)).toBe('java 4');
});

test("waiting runs are served seat by seat, after the presenter's", async () => {
  const { enter, running, places, names } = poolOf({ runsAtOnce: 1 });
  enter('first');
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) enter(name, { seat: name[0] });
  enter('presenter');
  expect(places).toEqual({ presenter: 1, a1: 2, b1: 3, c1: 4, a2: 5, b2: 6, a3: 7 });
  while ((await names()).length < 8) running.at(-1).slot.release();
  expect(await names()).toEqual(['first', 'presenter', 'a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
});

test("seats cannot take the presenter's slots, messages or place in the queue", async () => {
  const { enter, names } = poolOf({ runsAtOnce: 10, messagesAtOnce: 100, runsWaiting: 10 });
  for (const index of range(1, 18)) enter(`seat ${index}`, { seat: `${index}` });
  expect(() => enter('late', { seat: 'late' })).toThrow('9 runs are waiting');
  expect(await names()).toHaveLength(9);
  enter('presenter');
  expect((await names()).at(-1)).toBe('presenter');
});

test('200 runs go at once, and the next waits', async () => {
  const { enter, places, names } = poolOf();
  for (const index of range(1, 201)) enter(`${index}`);
  expect([(await names()).length, places]).toEqual([200, { 201: 1 }]);
});

test('one seat cannot fill the queue', () => {
  const { enter } = poolOf();
  for (const index of range(1, LIMITS.seatRuns + LIMITS.seatRunsWaiting)) enter(`${index}`, { seat: 'a' });
  expect(() => enter('more', { seat: 'a' })).toThrow('This seat has 20 runs waiting');
  expect(() => enter('other', { seat: 'b' })).not.toThrow();
});

test('a room full of searches keeps neither a watched run nor the presenter waiting', async () => {
  const { enter, running, names } = poolOf();
  for (const seat of range(1, 30))
    for (const plan of range(1, LIMITS.seatRunsWaiting))
      enter(`${seat}/${plan}`, { seat: `${seat}`, unwatched: true });
  expect(await names()).toHaveLength(12);
  enter('watched', { seat: '30', unwatched: false });
  enter('presenter', { unwatched: true });
  expect((await names()).slice(12)).toEqual(['watched', 'presenter']);
  running[0].slot.release();
  expect(await names()).toHaveLength(15);
});
