import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { acklab, launch, scratchFile } from './support/cli';

const RECORDING = 'tests/fixtures/stored/recording-1.json';

test.each([
  ['run --junit FILE no-fault', 'seed: 2\n', 'no JUnit report'],
  ['run --junit FILE no-fault', '<?xml version="1.0"?>\n<project/>', 'no JUnit report'],
  ['run --junit FILE FILE', '', 'this command reads'],
  ['proxy --port 0 --junit FILE -- node -v', 'seed: 2\n', 'no JUnit report'],
  [`report --out FILE ${RECORDING}`, '{"version":1}', 'no HTML report'],
])('acklab %s leaves %j alone', async (line, content, cause) => {
  const file = scratchFile('a.yaml', content);
  const { status, stdout, stderr } = await acklab(
    ...line.split(' ').map((word) => word.replace('FILE', file)),
  );
  expect([status, stdout, readFileSync(file, 'utf8')]).toEqual([2, '', content]);
  expect(stderr).toContain(cause);
});

test.skipIf(process.platform === 'win32')('an input is known under another name too', async () => {
  const file = scratchFile('a.json', readFileSync(RECORDING));
  symlinkSync(file, `${file}.html`);
  expect((await acklab('report', file, '--out', `${file}.html`)).stderr).toContain('this command reads');
});

test.each([
  ['run no-fault --junit', 'testsuite'],
  [`report ${RECORDING} --out`, '<html'],
])('acklab %s replaces its own earlier output', async (line, mark) => {
  const file = scratchFile('out', '');
  for (const _ of ['first', 'again']) expect((await acklab(...line.split(' '), file)).status).toBe(0);
  expect(readFileSync(file, 'utf8')).toContain(mark);
});

test.skipIf(!existsSync('/dev/full')).each(['run no-fault', 'run no-fault --json', '--version'])(
  'acklab %s fails when its result cannot be written',
  async (line) => {
    const stdio = ['ignore', openSync('/dev/full', 'w'), 'pipe'];
    const child = spawn(process.execPath, ['bin/acklab.js', ...line.split(' ')], { stdio });
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([status, stderr.join('')]).toEqual([3, expect.stringContaining('ENOSPC')]);
  },
);

test('a reader that leaves early changes neither the exit status nor the JUnit report', async () => {
  const warns = scratchFile('warns.yaml', '{producer: {acks: 0}, faults: [{kind: lose-ack, message: 2}]}');
  const report = scratchFile('junit.xml', '');
  const { child, ended } = launch(['run', warns, warns, warns, warns, '--junit', report]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await ended).status).toBe(0);
  expect(readFileSync(report, 'utf8')).toContain('tests="4" failures="0" errors="0"');
});

test('a run whose pauses take weeks is refused', async () => {
  const file = scratchFile('weeks.json', '{"application":{"messages":1000,"intervalMs":3600000}}');
  const { status, stderr } = await acklab('run', file);
  expect([status, stderr]).toEqual([2, expect.stringContaining('999 hours, and the limit is 24 hours')]);
});
