import { expect, test } from 'vitest';
import { CLEAN_LOG, start } from './support/run';

const scenario = {
  producer: { 'request.timeout.ms': 300 },
  application: { messages: 4 },
  network: { latencyMs: 10 },
};

/** Freezes the whole process past the timeout while message 2 is on its way, the first `times` times. */
function freezer(times) {
  const state = { freezes: 0 };
  state.onEvent = ({ type, messages, batches }) => {
    if (type !== 'request' || messages[0] !== 2 || batches[0].attempt > 1 || state.freezes >= times) return;
    state.freezes++;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
  };
  return state;
}

test('a planned run is repeated when a stall caused a timeout', async () => {
  const state = freezer(1);
  const { run, of } = start(scenario, { onEvent: state.onEvent });
  const { verdict, warnings } = await run.result;
  expect([state.freezes, verdict.log, warnings, of('timed-out')]).toEqual([1, CLEAN_LOG, [], []]);
});

test('it is not judged when that happens again', async () => {
  const state = freezer(2);
  await expect(start(scenario, { onEvent: state.onEvent }).run.result).rejects.toThrow(
    'Twice this machine froze',
  );
  expect(state.freezes).toBe(2);
});

test('a stream marks the messages instead', async () => {
  const { run, next } = start(scenario, { stream: true, onEvent: freezer(1).onEvent });
  await next('told', ({ first }) => first === 3);
  run.command({ type: 'stop' });
  expect((await run.result).warnings).toContainEqual(
    expect.objectContaining({ code: 'machine-stalled', messages: [2] }),
  );
});
