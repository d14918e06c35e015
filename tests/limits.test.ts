import { execFile } from 'node:child_process';
import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { range } from '@/lib/range';
import { COURSE } from './rooms/rig';
import { HEAP_CAP, launch, launchServer, scratchFile, scratchFolder } from './support/cli';
import { play } from './support/run';
import { BOOKED, INPUT, worker } from './support/service';
import { clientOfCommand } from './support/web';

const capped = (...args) => launch(args, HEAP_CAP).ended;
const roomier = (...args) => launch(args, { env: { NODE_OPTIONS: '--max-old-space-size=256' } }).ended;
const ALIAS_BOMB = [
  'a0: &a0 [x]',
  ...range(1, 30).map((n) => `a${n}: &a${n} [${`*a${n - 1}, `.repeat(9)}]`),
].join('\n');
const many = (entry) => `[${Array(1001).fill(entry)}]`;

const MB = 1024 ** 2;
const PRINT_PEAK = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("exit", () => console.log(process.resourceUsage().maxRSS))',
)}`;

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
      ['consumer: { members: 9 }', 'to 8'],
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

  test.each([
    ['is too large', () => hugeFile('client.properties')],
    ['has no size and no end', () => '/dev/zero'],
  ])('a client configuration that %s is refused', async (_, file) => {
    const flags = ['--bootstrap', '127.0.0.1:1', '--client-config', file()];
    const { status, stderr } = await capped('run', 'scenarios/retry-lose-ack.yaml', ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining('1 MB at most')]);
  });

  // Buffers lie outside the heap, so here the whole process is measured.
  test('a recording that is too large is refused unread', async () => {
    const args = ['report', hugeFile('huge.json'), '--out', scratchFile('report.html', '')];
    const {
      status,
      stdout: peakKb,
      stderr,
    } = await launch(args, { env: { NODE_OPTIONS: PRINT_PEAK } }).ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining('200 MB')]);
    expect(Number(peakKb) / 1024).toBeLessThan(200);
  });

  test.skipIf(process.platform === 'win32')(
    'so is one without an end, once it is past the limit',
    async () => {
      const { status, stderr } = await capped('report', '/dev/zero', '--out', scratchFile('report.html', ''));
      expect([status, stderr]).toEqual([2, expect.stringContaining('200 MB')]);
    },
  );

  test('a group grows to 16 members, and no further', async () => {
    const adding = (count) =>
      scratchFile(
        'a.json',
        JSON.stringify({
          topic: { partitions: 16 },
          application: { messages: 20 },
          consumer: { members: 8 },
          faults: range(1, count).map((message) => ({ kind: 'add-consumer', message })),
        }),
      );
    const { stdout } = await capped('run', '--events', adding(8), adding(9));
    const [full, over] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const places = full.events.flatMap(({ type, member }) => (type === 'consumer-started' ? member : []));
    expect([Math.max(...places), full.verdict.ledger.lost]).toEqual([16, []]);
    expect(over.error.message).toContain('more than 16 members');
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
    // The runs must stay in their first pause, which a simulated clock would skip.
    const { ask, post, browser } = await clientOfCommand(launchServer(['--clock', 'real'], HEAP_CAP));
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

test('with 256 MB of heap, a folder may hold 100,000 files, and no more', async () => {
  const folder = scratchFolder();
  for (const part of range(0, 99)) {
    mkdirSync(join(folder, `${part}`));
    for (const file of range(part === 0 ? 2 : 1, 1000))
      writeFileSync(join(folder, `${part}`, `${file}.txt`), '');
  }
  writeFileSync(join(folder, 'producer.properties'), 'bootstrap.servers=localhost:1\nacks=0\n');
  const full = await roomier('check', folder);
  expect([full.status, full.stdout], full.stderr).toEqual([
    0,
    expect.stringContaining('producer.properties'),
  ]);
  writeFileSync(join(folder, 'one-more.txt'), '');
  const { status, stderr } = await roomier('check', folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining('more than 100,000 files')]);
}, 240_000);

describe.skipIf(process.platform === 'win32')('a service, with 256 MB of heap', () => {
  async function served(...args) {
    const words = ['proxy', '--json', '--port', '0', '--idle', '150ms', ...args.flat()];
    const { status, stdout, stderr } = await roomier(...words);
    expect(stdout, stderr.slice(-2000)).not.toBe('');
    return { status, ...JSON.parse(stdout) };
  }

  const records = (count, bytes) =>
    scratchFile(
      'records.jsonl',
      range(1, count)
        .map((id) => `${`{"id":${id},"note":"`.padEnd(Math.floor(bytes / count) - 3, '.')}"}\n`)
        .join('')
        .padEnd(bytes, '\n'),
    );

  test('gets 100,000 records from a file of 16 MB', async () => {
    const { verdict, sent, error } = await served(
      INPUT,
      '--records',
      records(100_000, 16 * MB),
      BOOKED,
      worker('commit=batch'),
    );
    expect([error, sent, verdict?.ledger.lost, verdict?.ledger.duplicated]).toEqual([
      undefined,
      100_000,
      [],
      [],
    ]);
  }, 240_000);

  test.each([
    ['at most 16 MB', () => records(10, 16 * MB + 1)],
    ['at most 16 MB', () => '/dev/zero'],
    ['at most 100,000 records', () => records(100_001, 4 * MB)],
    ['no record in it', () => scratchFile('blank.jsonl', ' \n'.repeat(8 * MB))],
  ])('gets no records file with "%s", case %#', async (cause, file) => {
    const { status, error } = await served(INPUT, '--records', file(), worker());
    expect([status, error.message]).toEqual([2, expect.stringContaining(cause)]);
  });

  // Message 1 on so many lines, and then blank ones.
  const printing = (lines, bytes) =>
    `cat ${scratchFile('printed.txt', '1\n'.repeat(lines).padEnd(bytes, ' \n'))} # {dir}`;

  test('is judged by a --booked of 1,000,000 lines and 16 MB', async () => {
    const { verdict, error } = await served(
      INPUT,
      '--messages',
      '1',
      '--booked',
      printing(1_000_000, 16 * MB),
      worker(),
    );
    expect([error, verdict?.ledger.duplicated]).toEqual([undefined, [1]]);
  });

  test.each(
    ['--booked', '--accepted'].flatMap((flag) => [
      [flag, '1,000,000 lines', 1_000_001, 16 * MB],
      [flag, '16 MB', 1, 16 * MB + 1],
    ]),
  )('is not judged if %s prints more than %s', async (flag, limit, lines, bytes) => {
    const service = flag === '--booked' ? [INPUT, worker()].flat() : ['--', 'true'];
    const { status, error } = await served(flag, printing(lines, bytes), service);
    expect([status, error.message]).toEqual([
      3,
      expect.stringContaining(`${flag} printed more than ${limit}`),
    ]);
  });

  test('may print 600 MB, of which 500 characters of each last line are kept', async () => {
    const flood = 'head -c 300000000 /dev/zero; yes | head -c 300000000; seq -f %0600g 300; exit 4';
    const args = ['trial', '--json', ...INPUT, '--', 'sh', '-c', flood];
    const { status, stdout } = await launch(args, HEAP_CAP).ended;
    expect([status, JSON.parse(stdout).error.message]).toEqual([
      3,
      expect.stringMatching(/\n {2}\[1\] 0{500}\n/),
    ]);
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
