import { expect, test } from 'vitest';
import { Turns } from './turns';

function queue() {
  const turns = new Turns();
  const admitted = [];
  const ends = {};
  async function join(name, alone, signal = new AbortController().signal) {
    ends[name] = await turns.take(alone, signal);
    admitted.push(name);
  }
  const now = () => new Promise(setImmediate).then(() => admitted.join(''));
  return { join, ends, now };
}

test('four runs share the cluster, and a fifth waits for one of them', async () => {
  const { join, ends, now } = queue();
  for (const name of 'abcde') join(name, false);
  expect(await now()).toBe('abcd');
  ends.b();
  expect(await now()).toBe('abcde');
});

test('a run that needs the cluster alone is not overtaken, and is alone', async () => {
  const { join, ends, now } = queue();
  for (const name of 'aXb') join(name, name === 'X');
  expect(await now()).toBe('a');
  ends.a();
  expect(await now()).toBe('aX');
  ends.X();
  expect(await now()).toBe('aXb');
});

test('a cancelled wait rejects, and lets those behind it in', async () => {
  const { join, now } = queue();
  const cancel = new AbortController();
  join('a', false);
  const cancelled = join('X', true, cancel.signal);
  join('b', false);
  cancel.abort(new Error('cancelled'));
  await expect(cancelled).rejects.toThrow('cancelled');
  expect(await now()).toBe('ab');
});
