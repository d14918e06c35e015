import { expect, test } from 'vitest';
import { COMMIT_MODES } from '@/lib/features/compare/questions';
import { viewOf } from './support/view';

const CRASH = [{ kind: 'crash-consumer', message: 4 }];
const FREEZE = [{ kind: 'pause-consumer', message: 4 }];
const CRASH_WHILE_SLOW = [
  { kind: 'slow-booking', message: 3, ms: 3000 },
  { kind: 'crash-consumer', message: 5 },
];

async function run(consumer, faults) {
  const view = await viewOf({
    application: { messages: 6, intervalMs: 400 },
    consumer: { start: 'after-producer', bookingMs: 100, ...consumer },
    faults,
  });
  const result = view.judge.result();
  expect(result.faults.map(({ fired }) => fired)).toEqual(faults.map(() => 1));
  return { ...result.verdict, warnings: result.warnings.map(({ code }) => code) };
}

const AFTER_A_CRASH = {
  before: { lost: [4], duplicated: [] },
  after: { lost: [], duplicated: [4] },
  batch: { lost: [], duplicated: [1, 2, 3, 4] },
  auto: { lost: [], duplicated: [1, 2, 3, 4] },
  transaction: { lost: [], duplicated: [4] },
};

test.for(COMMIT_MODES)('the table of commit modes is right about %s, and a business id', async (commit) => {
  const { lost } = AFTER_A_CRASH[commit];
  expect((await run({ commit }, CRASH)).ledger).toMatchObject(AFTER_A_CRASH[commit]);
  expect((await run({ commit, deduplicate: true }, CRASH)).ledger).toMatchObject({ lost, duplicated: [] });
});

test.for([
  ['after', [3]],
  ['auto', [3]],
  ['batch', []],
])('and about %s with a worker pool', async ([commit, lost]) => {
  expect((await run({ commit, workers: 2, start: 'live' }, CRASH_WHILE_SLOW)).ledger.lost).toEqual(lost);
});

test('and about a freeze, and the output of a transaction', async () => {
  expect((await run({ commit: 'before' }, FREEZE)).ledger).toMatchObject({ lost: [], duplicated: [] });
  expect((await run({ commit: 'after' }, FREEZE)).ledger).toMatchObject({ lost: [], duplicated: [4] });
  expect((await run({ commit: 'transaction' }, CRASH)).output).toMatchObject({ lost: [], duplicated: [] });
  const frozen = await run({ commit: 'transaction' }, FREEZE);
  expect(frozen.output.duplicated).toContain(4);
  expect(frozen.warnings.join()).toContain('kafkajs-');
});
