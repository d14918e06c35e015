import { expect, test } from 'vitest';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { parseScenario } from '@/lib/core/scenario/parse';
import { SimulatorPool } from '@/server/simulation/simulator-pool';

const LOST_ACK = { faults: [{ kind: 'lose-ack', message: 3 }] };
const ENDLESS = { application: { messages: 1_000_000 } };

function poolOf(limits) {
  const pool = new SimulatorPool({ threads: 1, spareThreads: 0, ...limits });
  return (written, observers = {}) => {
    const job = { scenario: parseScenario(written), order: 0, commands: [], limitMs: 1e9 };
    return pool.run({ ...job, wantsEvents: 'onEvent' in observers }, observers);
  };
}

const duplicatesOf = async (run) => (await run).verdict.log.duplicated;

test('a run that spins loses its thread, and the run behind it gets a new one', async () => {
  const run = poolOf({ file: new URL('spinning-worker.mjs', import.meta.url), spinMs: 3000 });
  const [spinning, next] = [run({ title: 'spin' }), run(LOST_ACK)];
  await expect(spinning).rejects.toThrow(new NotJudgedError('The run made no progress, and was ended.'));
  expect(await duplicatesOf(next)).toEqual([3]);
});

test('so does a run that fills its memory', async () => {
  const run = poolOf({ heapMb: 24 });
  const [greedy, next] = [run({ application: { messages: 1_000_000, batchSize: 100 } }), run(LOST_ACK)];
  await expect(greedy).rejects.toThrow('needs more memory than it may have');
  expect(await duplicatesOf(next)).toEqual([3]);
});

test('a cancelled run frees its thread, whether it had begun or not', async () => {
  const run = poolOf({});
  const cancel = new AbortController();
  const observers = { signal: cancel.signal, onEvent: () => cancel.abort('cancelled') };
  const cancelled = [run(ENDLESS, observers), run(ENDLESS, observers)].map((each) => each.catch(String));
  expect(await duplicatesOf(run(LOST_ACK))).toEqual([3]);
  expect(await Promise.all(cancelled)).toEqual(['cancelled', 'cancelled']);
});

test('a long run keeps no quick one waiting', async () => {
  const run = poolOf({ spareThreads: 1, longMs: 10 });
  const cancel = new AbortController();
  const long = run(ENDLESS, { signal: cancel.signal }).catch(String);
  expect(await duplicatesOf(run(LOST_ACK))).toEqual([3]);
  cancel.abort('still running');
  expect(await long).toBe('still running');
});

test('a run whose observer missed an event gets no verdict', async () => {
  const onEvent = () => {
    throw new Error('missed');
  };
  await expect(poolOf({})(LOST_ACK, { onEvent })).rejects.toThrow('missed');
});
