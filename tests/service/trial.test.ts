import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { FAULT_KINDS } from '@/lib/core/faults/catalogue';
import { needsBank } from '@/lib/core/faults/obstacles';
import { newFault } from '@/lib/core/faults/schema';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { habitsOf } from '@/lib/features/trial/habits';
import { RECIPES, rowsFor } from '@/lib/features/trial/rows';
import { scratchFolder } from '../support/cli';
import {
  ACCEPTED,
  BOOKED,
  FILL_OUTBOX,
  INPUT,
  judged,
  launchOn,
  relay,
  tried,
  worker,
} from '../support/service';

const statesOf = ({ table }) => Object.fromEntries(table.map(({ name, cells }) => [name, cells.early.state]));
const gapsOf = ({ notCovered }) => notCovered.map(({ code }) => code);

test('it has a plan for every fault that can hit a program of the user’s', () => {
  const planned = Object.values(RECIPES).flatMap(({ faults }) =>
    Array.isArray(faults) ? faults : faults({}),
  );
  const possible = FAULT_KINDS.filter((kind) => !needsBank(newFault(kind)));
  expect([...new Set(planned.map(({ kind }) => kind))].sort()).toEqual(possible.sort());
});

test.each([
  [[[1], [2], [3]], false],
  [[[1], [2, 3]], true],
])('after commits of %j, a crash with more input is planned: %s', (commits, isPlanned) => {
  const events = commits.map((messages) => ({ type: 'commit-sent', api: 'offset-commit', messages }));
  const habits = habitsOf({ timeline: { events } });
  const { rows } = rowsFor({ habits, scenario: DEFAULT_SCENARIO, cluster: {}, setsMessageCount: true });
  expect(rows.some(({ name }) => name === 'crashWhileBusy')).toBe(isPlanned);
});

test('it finds a commit before the work, shrinks it, and gives a command and a file that repeat it', async () => {
  const out = scratchFolder();
  const trial = await tried(INPUT, BOOKED, '--plans', '2', '--out', out, worker('commit=before'));
  expect(trial, trial.stderr).toMatchObject({ status: 1, outcome: 'failed', tried: 2, planned: 16 });
  expect(statesOf(trial)).toMatchObject({
    crashAfterCommit: 'broken',
    crashBeforeCommit: 'clean',
    freeze: 'skipped',
  });
  expect(trial.counterexamples).toMatchObject([
    {
      anomaly: 'lost',
      cause: 'skipped',
      repeatable: true,
      ids: { 1: '1' },
      scenario: { application: { messages: 1 } },
    },
  ]);
  expect(gapsOf(trial)).toEqual(['budget', 'no-writes', 'inside', 'pairs']);
  const command = trial.counterexamples[0].command.replace(/^acklab/, `node ${resolve('bin/acklab.js')}`);
  expect(execSync(command, { encoding: 'utf8', stdio: 'pipe' })).toContain('Ledger: lost: 1');
  const again = await judged(join(out, readdirSync(out)[0]), INPUT, BOOKED, worker('commit=before'));
  expect([again.status, again.scenario.expect.ledger, again.anomalies]).toEqual([
    0,
    { lost: [1] },
    { 'ledger.lost': [1] },
  ]);
});

test('a service that cannot run twice passes, and is told what that leaves out', async () => {
  const { status, stdout } = await launchOn(
    'trial',
    INPUT,
    BOOKED,
    '--plans',
    '3',
    '--jobs',
    '2',
    worker('unique=1 alone=1'),
  ).ended;
  expect(stdout).toMatch(/beside a second instance +not covered +not tried/);
  expect(stdout).toMatch(
    /since a second could not start[\s\S]*Passed: nothing was lost or doubled under 2 plans/,
  );
  expect(status).toBe(0);
});

test('what --allow names is listed, and does not fail it', async () => {
  const flags = [...ACCEPTED, '--before', FILL_OUTBOX, '--plans', '1', '--allow', 'duplicated'];
  const trial = await tried(flags, relay());
  expect(trial).toMatchObject({ status: 0, counterexamples: [{ anomaly: 'duplicated', allowed: true }] });
  expect(statesOf(trial).crashBeforeAck).toBe('allowed');
});

test('a loss without any fault fails it at once', async () => {
  const trial = await tried(ACCEPTED, '--before', FILL_OUTBOX, relay('stop=2'));
  expect(trial).toMatchObject({
    status: 1,
    tried: 0,
    counterexamples: [{ anomaly: 'lost', ids: { 3: 'a-3' }, scenario: { faults: [] } }],
  });
  expect(gapsOf(trial)).toEqual(['baseline']);
});

test.each([
  [
    'an input without an effect',
    [BOOKED, worker('skip=4')],
    /no effect that --booked prints: 4\. The service may filter/,
  ],
  ['nothing to look at', [worker()], /Name its effects with --booked/],
])('it does not judge %s', async (_, args, cause) => {
  const trial = await tried(INPUT, ...args);
  expect(trial).toMatchObject({
    status: 3,
    counterexamples: [],
    error: { message: expect.stringMatching(cause) },
  });
});

test('a plan without a verdict is no pass', async () => {
  const trial = await tried(INPUT, BOOKED, '--plans', '1', worker('startsOnce=1'));
  expect(trial).toMatchObject({ status: 3, outcome: 'not-judged', notJudged: 1 });
});
