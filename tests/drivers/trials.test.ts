// A sample of `npm run trials`: each bug and its cure, up to the first plan that tells them apart.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { buildExample, python, pythonRecipe } from '@/scripts/example-builds';
import { anomaliesIn, EXAMPLES, prepareExample } from '@/scripts/example-trials';
import { launch } from '../support/cli';
import { describeWith } from '../support/needs';
import { faults, INPUT, judged } from '../support/service';

const QUICKLY = ['--json', '--idle', '500ms'];

/** How many plans it takes, and the row of the last. */
const PYTHON = [
  ['offset-store', 2, 'crashWhileBusy'],
  ['outbox-relay', 7, 'outage'],
  ['commit-first', 1, 'crashAfterCommit'],
  ['unflushed-output', 1, 'crashAfterCommit'],
];

const earlyCell = ({ stdout }, row) => JSON.parse(stdout).table.find(({ name }) => name === row).cells.early;

/** On a busy machine, the relay loses payments even without a fault. */
function expectFound(ending, name) {
  expect(ending.status, ending.stderr).toBe(1);
  expect(anomaliesIn(ending)).toContain(EXAMPLES[name].anomaly);
}

/** A cell is clean only if its fault has fired. */
function expectSurvived(ending, row) {
  expect(ending.status, ending.stderr).toBe(0);
  expect(['clean', 'allowed']).toContain(earlyCell(ending, row).state);
}

test('the README’s line finds the bug of the Node worker, and its cure passes', async () => {
  const [, line] = readFileSync('README.md', 'utf8').match(/npm start -- trial (.*)$/m);
  const words = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const tried = (service) => launch(['trial', '--plans', '1', ...QUICKLY, ...service]).ended;
  const cured = words.map((word) => word.replace('worker.mjs', 'worker-cured.mjs'));
  const [ofBug, ofCure] = await Promise.all([tried(words), tried(cured)]);
  expectFound(ofBug, 'worker-pool');
  expectSurvived(ofCure, 'crashAfterCommit');
});

describeWith(['python3 with venv', 'sqlite3'], 'a Python service on trial', () => {
  test.concurrent.each(PYTHON)('%s: the bug is found, and the cure passes', async (name, plans, row) => {
    const run = await prepareExample(name);
    const tried = (twin) => run(twin, 'trial', '--plans', String(plans), ...QUICKLY);
    const [ofBug, ofCure] = await Promise.all([tried('bug'), tried('cured')]);
    expectFound(ofBug, name);
    expectSurvived(ofCure, row);
    // A crash at a timer's commit can be survived by luck, so it takes a second run.
    const runs = 1 + plans + Number(row === 'crashWhileBusy');
    expect(earlyCell(ofCure, row).run).toBeGreaterThanOrEqual(runs);
  });

  test('with the consumer protocol it is followed, though its assignment comes before the topic’s name', async () => {
    const [program, script] = python(buildExample(pythonRecipe('trials/python')), 'commit_first.py');
    const withProtocol = `
import runpy, sys
sys.path.insert(0, ${JSON.stringify(dirname(script))})
import service
service.CLUSTER["group.protocol"] = "consumer"
runpy.run_module("commit_first")`;
    const run = await judged(
      [...INPUT, '--idle', '500ms', '--booked', 'sqlite3 {dir}/ledger.db "select id from bookings"'],
      faults('kind: crash-consumer, when: after-commit, message: 3'),
      ['--', program, '-c', withProtocol, '{dir}'],
    );
    expect(run.anomalies).toEqual({ 'ledger.lost': [3] });
    expect(run.of('member-assigned').map(({ partitions }) => partitions)).toContainEqual([0]);
    expect(run.groups).toMatchObject([{ group: 'payment-worker', delivered: 10, committed: 10 }]);
  });
});
