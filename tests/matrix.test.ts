import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { parseScenario } from '@/lib/core/scenario/parse';
import { COLUMNS, cellScenario } from '@/lib/features/matrix/columns';
import { matrixCsv } from '@/lib/features/matrix/csv';
import { runCells } from '@/lib/features/matrix/matrix';
import { ownRow, presetRow, ROW_PRESETS, SIDES, sweep } from '@/lib/features/matrix/rows';
import { offerOf } from '@/lib/features/matrix/sides';
import { cellWords, gridHeadline } from '@/lib/features/matrix/wording';
import { translatorFor } from '@/lib/i18n';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { runnerOn } from '@/server/simulation/planned-run';

const t = translatorFor('en');
const cluster = { kind: 'embedded', brokerFaults: true, clock: 'simulated' };
const run = runnerOn(embeddedCluster());

async function fill(rows, columns, options = {}) {
  const scenarios = rows.flatMap((row) => columns.map((column) => cellScenario(row.scenario, column)));
  const cells = await runCells(scenarios, { run, cluster, signal: new AbortController().signal, ...options });
  const cellAt = (row, column) => cells[rows.indexOf(row) * columns.length + columns.indexOf(column)];
  const words = cells.map((cell) => cellWords(t, cell)).map(({ counted, note }) => `${counted}, ${note}`);
  return { rows, columns, cellAt, cells, words };
}

test.concurrent.each([
  ['at-most-once', 'ack-lost', 'Not applicable, there is no ack'],
  ['at-most-once', 'crash-before-send', '1 lost, only in memory'],
  ['at-most-once', 'consumer-crash', '1 lost, skipped'],
  ['leader-ack', 'leader-crash', '1 lost, at failover'],
  ['leader-ack', 'brokers-down', 'Intact, on one replica'],
  ['at-least-once', 'request-lost', 'Intact, 1 retry'],
  ['at-least-once', 'ack-lost', '1 duplicated, by the retry'],
  ['at-least-once', 'brokers-down', '1 refused, sender is told'],
  ['at-least-once', 'crash-before-send', 'Intact, by a successor'],
  ['idempotent', 'ack-lost', 'Intact, 1 deduplicated'],
  ['idempotent', 'commit-ack-lost', 'Not applicable, no transaction'],
  ['idempotent', 'crash-after-write', '1 duplicated, after a restart'],
  ['transactional', 'crash-after-write', 'Intact, 3 aborted'],
  ['transactional', 'crash-after-commit', '5 duplicated, after a restart'],
  ['transactional', 'consumer-crash', '1 duplicated, read again'],
  ['unique-id', 'crash-after-commit', 'Intact, copy ignored'],
  ['at-least-once', 'consumer-freezes', '1 duplicated, member woke'],
  ['commit-after', 'consumer-crash-committed', 'Intact, handed over'],
  ['commit-after', 'member-joins-slow', '1 duplicated, handler too slow'],
  ['commit-after', 'member-restarts', 'Intact, handed over'],
  ['commit-after', 'booking-fails', 'Intact, 3 retries'],
  ['commit-batch', 'offset-commit-refused', '10 duplicated, commit refused'],
  ['worker-pool', 'consumer-crash', '7 lost, commit ran ahead'],
  ['skip-failures', 'booking-fails', '1 lost, given up on'],
  ['dead-letter', 'booking-fails', '1 dead letter, set aside'],
  ['commit-unique-id', 'consumer-freezes', 'Intact, copy ignored'],
])('%s under %s: %s', async (preset, column, words) => {
  expect((await fill([presetRow(preset)], [column])).words).toEqual([words]);
});

test('a copy that the ledger ignores still counts once it reaches the output topic', async () => {
  const row = ownRow(parseScenario({ consumer: { deduplicate: true, output: true } }));
  expect((await fill([row], ['ack-lost'])).words).toEqual(['1 duplicated, but booked once']);
});

test('a producer that never gives up waits the followers out', async () => {
  const row = ownRow(parseScenario({ producer: { retries: 2 ** 31 - 1 } }));
  expect((await fill([row], ['brokers-down'])).words[0]).toBe('Intact, waited it out');
});

test('long time-outs and pauses are waited for on the simulated clock, and not on the real one', async () => {
  const slow = { producer: { 'request.timeout.ms': 30_000, retries: 20 }, application: { intervalMs: 5000 } };
  const rows = [ownRow(parseScenario(slow))];
  const simulated = await fill(rows, ['ack-late', 'brokers-down']);
  expect(simulated.words).toEqual(['1 duplicated, by the retry', 'Intact, waited it out']);
  const usual = await fill([presetRow('at-least-once')], ['brokers-down']);
  expect(simulated.cells[1].judged.result.scenario.faults).toEqual(
    usual.cells[0].judged.result.scenario.faults,
  );
  expect(simulated.cells[0].judged.result.durationMs).toBeGreaterThan(75_000);
  const real = await fill(rows, ['ack-late', 'ack-lost'], { cluster: { ...cluster, clock: 'real' } });
  expect(real.words[0]).toBe('Not applicable, timeout too long');
  expect(real.cells[1].judged.result.scenario.application.intervalMs).toBe(200);
});

test('a consumer’s time-out is not waited for on the real clock', async () => {
  const isStatic = ownRow(parseScenario({ client: 'java', consumer: { static: true } }));
  const { cells } = await fill([isStatic], ['booking-slow', 'consumer-freezes']);
  expect(cells).toEqual(Array(2).fill({ state: 'not-applicable', why: 'group-too-slow' }));
});

test('each preset and each column is offered on a side', () => {
  const offered = (what) => new Set(SIDES.flatMap((side) => offerOf(side)[what]));
  expect([offered('presets'), offered('columns')]).toEqual([new Set(ROW_PRESETS), new Set(COLUMNS)]);
});

test('a dead letter breaks no configuration, and the CSV names it', async () => {
  const grid = await fill([presetRow('dead-letter'), presetRow('skip-failures')], ['booking-fails']);
  expect(gridHeadline(t, grid)).toBe(
    'These faults break 1 of 2 configurations; “Dead-letter topic” survives',
  );
  expect(Papa.parse(matrixCsv(t, grid), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { outcome: 'deadLettered', 'ledger.deadLettered': '1', 'ledger.lost': '0' },
    { outcome: 'lost', cause: 'attempts-ran-out' },
  ]);
});

test('a sole replica dies late, so that few messages wait out their retries', () => {
  const crashAt = (replicas) =>
    cellScenario(parseScenario({ topic: { 'replication.factor': replicas } }), 'leader-crash').faults[0]
      .message;
  expect([1, 3].map(crashAt)).toEqual([9, 3]);
});

describe('a cell without evidence is never intact, and its row does not hold', () => {
  const rows = [presetRow('idempotent')];

  test('if its fault did not fire', async () => {
    const elsewhere = (scenario, signal) =>
      run({ ...scenario, faults: [{ ...scenario.faults[0], attempt: 2 }] }, signal);
    const grid = await fill(rows, ['ack-lost'], { run: elsewhere });
    expect(grid.words).toEqual(['Not applicable, never fired']);
    expect(gridHeadline(t, grid)).toBe('What if something breaks?');
  });

  test('if the cluster takes no broker fault', async () => {
    const grid = await fill(rows, ['leader-crash'], { cluster: { kind: 'external', brokerFaults: false } });
    expect(grid.cells).toEqual([{ state: 'not-applicable', why: 'no-broker-faults' }]);
  });

  test('if it was cancelled', async () => {
    const cancel = new AbortController();
    const onCell = (_, { state }) => state === 'judged' && cancel.abort();
    const stuck = (scenario, signal) =>
      scenario.faults[0].kind === 'lose-request'
        ? run(scenario, signal)
        : new Promise((_, reject) => signal.addEventListener('abort', reject));
    const options = { run: stuck, signal: cancel.signal, onCell };
    const grid = await fill(rows, ['request-lost', 'brokers-down'], options);
    expect(grid.cells.map(({ state }) => state)).toEqual(['judged', 'cancelled']);
    expect(gridHeadline(t, grid)).toBe('1 of 2 cells are filled in');
  });
});

test('a sweep has every combination that a client accepts', () => {
  expect(
    sweep(presetRow('at-least-once'), ['acks', 'enable.idempotence']).map(({ scenario }) => scenario.title),
  ).toEqual([
    'acks=0, enable.idempotence=false',
    'acks=1, enable.idempotence=false',
    'acks=all, enable.idempotence=false',
    'acks=all, enable.idempotence=true',
  ]);
  const pools = sweep(presetRow('commit-after'), ['consumer.commit', 'workers']);
  expect(pools.map(({ scenario }) => scenario.title).slice(-2)).toEqual([
    'commit=auto, workers=4',
    'commit=transaction, workers=1',
  ]);
});

test('the CSV has a line for each cell, and keeps a name from being a formula', async () => {
  const grid = await fill(
    [ownRow(DEFAULT_SCENARIO, '=1+1, "ours"'), presetRow('idempotent')],
    ['ack-lost', 'commit-ack-lost'],
  );
  expect(gridHeadline(t, grid)).toBe('These faults break 1 of 2 configurations; “Idempotent” survives');
  expect(Papa.parse(matrixCsv(t, grid), { header: true, skipEmptyLines: true }).data).toMatchObject([
    {
      configuration: `'=1+1, "ours"`,
      outcome: 'duplicated',
      cause: 'client-retry',
      'log.duplicated': '1',
      'ledger.lost': '',
    },
    { outcome: 'not-applicable', 'log.lost': '' },
    {
      settings: 'enable.idempotence=true',
      fault: 'ack-lost',
      outcome: 'intact',
      cluster: 'embedded',
      clock: 'simulated',
    },
    { outcome: 'not-applicable', cause: 'needs-transaction' },
  ]);
});
