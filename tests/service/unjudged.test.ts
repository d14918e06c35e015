import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { isAlive } from '@/server/processes/alive';
import { scratchFile } from '../support/cli';
import { BOOKED, faults, INPUT, launchOn, worker } from '../support/service';

const node = (program) => ['--', 'node', '-e', program];
const crash = faults('kind: crash-consumer, message: 2');
/** Starts the worker outside its own process group, as `docker run` would. */
const ESCAPING = `require('child_process').spawn('node', ${JSON.stringify(worker().slice(2))}, { detached: true, stdio: 'inherit' })`;

describe('a service gets no verdict, and the cause,', () => {
  test.each([
    [
      'if there is no such program',
      [BOOKED, '--', 'no-such-program-here'],
      /could not be started: there is no such program/,
    ],
    [
      'if it fails as it starts',
      [BOOKED, node('console.error("\\x1b[31mno database"); process.exit(4)')],
      /ended with status 4, and never connected\.\nThe last lines:\n {2}\[1\] no database/,
    ],
    [
      'if it never connects',
      [BOOKED, '--timeout', '300ms', node('setInterval(() => {}, 1000)')],
      /never connected\. It must take the address from KAFKA_BOOTSTRAP_SERVERS/,
    ],
    [
      'if --before fails',
      [BOOKED, '--before', 'echo locked; exit 2', worker()],
      /--before ended with status 2\.[\s\S]*locked/,
    ],
    [
      'if --booked fails',
      ['--booked', 'echo "no such table" >&2; exit 1', worker()],
      /--booked ended with status 1\.\n.*no such table/,
    ],
    [
      'if --booked has rows from the start',
      ['--booked', 'echo 1', worker()],
      /prints "1" before the service has started/,
    ],
    [
      'if --booked prints unknown ids',
      ['--booked', 'echo id; cat {dir}/ledger.txt', worker()],
      /--booked prints "id", which is no message's id/,
    ],
    [
      'if --booked prints without end',
      ['--booked', 'yes {dir}', worker()],
      /--booked printed more than 16 MB/,
    ],
    [
      'if its output lacks the id',
      ['--output', 'out', worker('output=out value={}')],
      /No record in out has the JSON field "id"/,
    ],
    [
      'if its output has other ids',
      ['--output', 'out', worker('output=out value={"id":77}')],
      /out has "77", which is no message's id/,
    ],
    [
      'if it ends again and again',
      [BOOKED, crash, worker('startsOnce=1')],
      /ended again and again[\s\S]*no second start/,
    ],
    [
      'if a second instance cannot start',
      [BOOKED, faults('kind: pause-consumer, message: 1'), worker('alone=1')],
      /A second instance could not run beside the first[\s\S]*EADDRINUSE/,
    ],
  ])('%s', async (_, args, cause) => {
    const { status, stdout, stderr } = await launchOn('proxy', '--json', INPUT, ...args).ended;
    expect([status, JSON.parse(stdout).error?.message], stderr).toEqual([3, expect.stringMatching(cause)]);
  });

  test('if it never commits all of its input', async () => {
    const { status, stderr } = await launchOn(
      'proxy',
      INPUT,
      BOOKED,
      '--timeout',
      '5s',
      worker('commit=last'),
    ).ended;
    expect([status, stderr]).toEqual([
      3,
      expect.stringContaining('"ledger" is at offset 9 in payments-0, which ends at 10. A commit must'),
    ]);
  });

  test('if its connections outlive SIGKILL', async () => {
    const command = launchOn('proxy', INPUT, BOOKED, crash, node(ESCAPING));
    const [, pid] = await command.printed(/is process (\d+)/);
    const { status, stderr } = await command.ended.finally(() => process.kill(Number(pid), 'SIGKILL'));
    expect([status, stderr]).toEqual([3, expect.stringContaining('as under docker run')]);
  });
});

test.each([
  [['--records', 'x', '--', 'true'], '--records needs --input'],
  [[...INPUT, '--', ''], 'The command after -- is empty'],
  [[...INPUT], 'These flags need a command'],
  [[...INPUT, '--idle', '2', '--', 'true'], 'with its unit'],
  [[...INPUT, '--bootstrap', '127.0.0.1:1', '--', 'true'], 'name its consumer group with --group'],
  [['--fault', 'kind: fail-booking, message: 1', '--', 'true'], "fail-booking needs acklab's own"],
])('%j is bad input', async (args, cause) => {
  const { status, stderr } = await launchOn('proxy', args).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

/** A dead process that nobody has waited for keeps its number. */
function isRunning(pid) {
  const stat = `/proc/${pid}/stat`;
  return isAlive(pid) && !(existsSync(stat) && /\) Z /.test(readFileSync(stat, 'utf8')));
}

test.each(['SIGINT', 'SIGKILL'])(
  'nothing that the service has started outlives a trial that gets %s',
  async (signal) => {
    const file = scratchFile('pids', '');
    const stubborn = `trap '' TERM INT; sleep 600 & echo $$ $! >> ${file}; wait`;
    const command = launchOn(
      'trial',
      INPUT,
      BOOKED,
      '--before',
      `sleep 600 & echo $! >> ${file}`,
      '--drive',
      `touch ${file}.up`,
      '--',
      'sh',
      '-c',
      stubborn,
    );
    const pids = () => readFileSync(file, 'utf8').split(/\s+/).filter(Boolean).map(Number);
    await vi.waitUntil(() => pids().length === 3 && existsSync(`${file}.up`), 20_000);
    expect(pids().map(isRunning)).toEqual([true, true, true]);
    await command.stop(signal);
    await expect.poll(() => pids().map(isRunning), { timeout: 20_000 }).toEqual([false, false, false]);
  },
);
