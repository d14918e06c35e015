import { execFile } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { range } from '@/lib/range';
import { COURSE } from './rooms/rig';
import { HEAP_CAP, launch, launchServer, scratchFile } from './support/cli';
import { play } from './support/run';
import { clientOfCommand } from './support/web';

const capped = (...args) => launch(args, HEAP_CAP).ended;
const ALIAS_BOMB = [
  'a0: &a0 [x]',
  ...range(1, 30).map((n) => `a${n}: &a${n} [${`*a${n - 1}, `.repeat(9)}]`),
].join('\n');
const many = (entry) => `[${Array(1001).fill(entry)}]`;

function hugeFile(name) {
  const file = scratchFile(name, '');
  truncateSync(file, 2 * 1024 ** 3);
  return file;
}

describe('with 96 MB of heap', () => {
  test('each limit of a scenario is refused by name', async () => {
    const cases = [
      [`title: ${'['.repeat(200_000)}`, 'deeper than 64'],
      [ALIAS_BOMB, 'aliases'],
      [`faults: ${many('{ kind: lose-ack, message: 1 }')}`, 'at most 1,000'],
      [`changes: ${many('{ message: 1 }')}`, 'at most 1,000'],
      ['topic: { partitions: 65 }', 'to 64'],
      ['application: { batchSize: 10001 }', 'to 10,000'],
      ['application: { messages: 1000001 }', 'to 1,000,000'],
      ['application: { messages: 100001 }', 'with --events the limit is 100,000'],
      ['faults: [{ kind: outage, message: 1, ms: 3600001 }]', 'to 3,600,000'],
    ];
    const files = [...cases.map(([text]) => scratchFile('a.yaml', text)), hugeFile('huge.yaml')];
    const { status, stdout } = await capped('run', '--events', ...files);
    const messages = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).error.message);
    expect(messages).toEqual(
      [...cases.map(([, limit]) => limit), '256 KB'].map((limit) => expect.stringContaining(limit)),
    );
    expect(status).toBe(2);
  });

  test('a recording that is too large is refused', async () => {
    const { status, stderr } = await capped(
      'report',
      hugeFile('huge.json'),
      '--out',
      scratchFile('report.html', ''),
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('200 MB')]);
  });

  test.each([
    ['1 MB', () => hugeFile('huge.properties')],
    ['64', () => scratchFile('deep.json', `{"acks":${'['.repeat(400_000)}${']'.repeat(400_000)}}`)],
    ['64', () => scratchFile('deep.yaml', `acks: ${'['.repeat(400_000)}${']'.repeat(400_000)}`)],
    ['30,000 keys', () => scratchFile('wide.yaml', `acks: [${'a,'.repeat(450_000)}]`)],
    ['expands too far', () => scratchFile('bomb.yaml', ALIAS_BOMB)],
  ])('a configuration is refused with "%s", case %#', async (limit, file) => {
    const { status, stderr } = await capped('check', file());
    expect([status, stderr.split(': ').slice(1).join()]).toEqual([2, expect.stringContaining(limit)]);
  });

  test('the server names each of its limits, and goes on', async () => {
    const { ask, post, browser } = await clientOfCommand(launchServer([], HEAP_CAP));
    const socket = browser({ transports: ['websocket'] });
    const begin = (messages) => {
      const scenario = {
        application: { messages, intervalMs: 600_000 },
        changes: [{ message: 2, application: { intervalMs: 0 } }],
      };
      return socket.emitWithAck('start', { scenario, stream: false, cluster: 'embedded' });
    };
    const refused = (replies) => replies.flatMap(({ error }) => error?.message ?? []);

    expect((await post({ title: 'x'.repeat(1_000_000) })).body.error.message).toContain('256 KB');
    expect(refused([await begin(100_001)])).toEqual([expect.stringContaining('at most 100,000')]);

    // Ten of these are all the messages that may be under way at once, so the rest wait.
    const runs = await Promise.all(range(1, 10 + 1000 + 1).map(() => begin(100_000)));
    expect(refused(runs)).toEqual(['1,000 runs are waiting, which is the limit.']);
    expect((await post({})).status).toBe(429);

    const { code } = (await socket.emitWithAck('room:open', { course: COURSE })).value;
    const join = () => browser({ transports: ['websocket'] }).emitWithAck('room:join', { code });
    expect(refused(await Promise.all(range(1, 501).map(join)))).toEqual(['A room has at most 500 seats.']);
    expect((await ask('/api/health')).status).toBe(200);
  });

  test('a producer that crashes for ever is not judged', async () => {
    const file = scratchFile(
      'a.yaml',
      'faults: [{ kind: crash-producer, when: before-send, probability: 1 }]',
    );
    const { status, stderr } = await capped('run', file, '--json');
    expect([status, stderr]).toEqual([3, expect.stringContaining('after 1,000 attempts')]);
  });
});

test('the application keeps at most 100 sends unresolved', async () => {
  const { events } = await play({
    application: { messages: 120, awaitEachSend: false },
    producer: { 'request.timeout.ms': 60_000 },
    faults: [{ kind: 'delay-ack', message: 1, ms: 1000 }],
  });
  let unresolved = 0;
  const counts = events.map(
    ({ type }) => (unresolved += Number(type === 'unit-begun') - Number(type === 'told')),
  );
  expect(Math.max(...counts)).toBe(100);
});

test.skipIf(process.platform === 'win32')(
  'short of file descriptors, a run is right or not judged',
  async () => {
    const script = 'ulimit -n 256 && exec "$0" --import tsx tests/support/starved-runs.ts';
    const { stdout } = await promisify(execFile)('sh', ['-c', script, process.execPath]);
    const [unstarved, ...endings] = stdout.trim().split('\n');
    expect(JSON.parse(unstarved).duplicated).toEqual([3]);
    expect([...new Set(endings)]).toEqual([
      expect.stringMatching(/^NotJudgedError: .*file descriptors/),
      unstarved,
    ]);
  },
);
