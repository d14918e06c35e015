import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { acklab, launch, launchServer, scratchFile, scratchFolder } from './support/cli';
import { CLEAN_LOG } from './support/run';
import { clientOfCommand } from './support/web';

const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const dataDir = () => ['--data-dir', scratchFolder()];

describe('acklab run', () => {
  test('prints the documented result, and exits 0 when expect is met', async () => {
    const { status, stdout, stderr } = await acklab('run', 'scenarios/retry-lose-ack.yaml', '--json');
    expect([status, stderr]).toEqual([0, '']);
    expect(lines(stdout)).toEqual([
      {
        version: 1,
        file: 'scenarios/retry-lose-ack.yaml',
        scenario: expect.objectContaining({
          seed: 1,
          producer: expect.objectContaining({ acks: 'all', retries: 5 }),
        }),
        environment: {
          acklab: expect.stringMatching(/^\d/),
          client: 'kafkajs 2.2.4',
          cluster: 'embedded',
          clock: 'simulated',
        },
        verdict: { log: { ...CLEAN_LOG, duplicated: [3] }, output: null, ledger: null },
        faults: [{ kind: 'lose-ack', fired: 1 }],
        warnings: [],
        notTested: ['consumer', 'output', 'ledger'],
        durationMs: expect.any(Number),
      },
    ]);
  });

  test('exits 1 and says why when expect is not met', async () => {
    const file = scratchFile(
      'a.yaml',
      'title: "a\\e[2Jb"\nfaults: [{ kind: lose-ack, message: 3 }]\nexpect: { log: {} }',
    );
    const { status, stdout } = await acklab('run', file);
    expect(status).toBe(1);
    expect(stdout).toContain('log.duplicated should be none, but is 3');
    expect(stdout).not.toContain('\x1b');
  });

  test('a bad file gives file, line and cause, the others still run, and the highest status counts', async () => {
    const bad = scratchFile('bad.yaml', 'producer:\n  retires: 3\n');
    const { status, stdout, stderr } = await acklab('run', '--json', bad, 'no-fault', 'missing.yaml');
    const cause = `${bad}:2: unknown key "retires" in producer; did you mean "retries"?`;
    expect(status).toBe(2);
    expect(stderr).toBe(`${cause}\nmissing.yaml: there is no such file\n`);
    expect(lines(stdout)).toMatchObject([
      { version: 1, file: bad, error: { code: 'bad-input', message: cause } },
      { file: 'no-fault', verdict: { log: CLEAN_LOG } },
      { file: 'missing.yaml', error: { code: 'bad-input' } },
    ]);
  });

  test('--junit writes one test case a file, and a title stays text', async () => {
    const unmet = scratchFile(
      'a.yaml',
      'title: "]]><x/>"\nfaults: [{ kind: lose-ack, message: 3 }]\nexpect: { log: {} }',
    );
    const report = scratchFile('junit.xml', '');
    await acklab('run', 'no-fault', unmet, '<missing>.yaml', '--junit', report);
    const xml = readFileSync(report, 'utf8');
    expect(xml).toContain('<testsuite name="acklab" tests="3" failures="1" errors="1"');
    expect(xml).toContain('<failure message="log.duplicated should be none, but is 3"');
    expect(xml).toContain('name="&lt;missing>.yaml"');
    expect(xml.replaceAll(/<!\[CDATA\[.*?\]\]>/gs, '')).not.toContain('<x/>');
  });

  test('exits 3 for a run that cannot be judged', async () => {
    const { status, stderr } = await acklab('run', scratchFile('a.yaml', 'topic: { replication.factor: 5 }'));
    expect(status).toBe(3);
    expect(stderr).toMatch(/not judged: .*5/);
  });

  test('--events gives a recording, and warnings go to standard error', async () => {
    const { stdout, stderr } = await acklab('run', 'kafkajs-retries-run-out', '--json', '--events');
    const [{ eventsVersion, events }] = lines(stdout);
    expect([eventsVersion, events[0].type, events.at(-1).type]).toEqual([2, 'started', 'settled']);
    expect(stderr).toContain('warning: KafkaJS defect');
  });

  test('ends by itself after crashes of producer and consumer, with nothing left running', async () => {
    const { status } = await acklab(
      'run',
      'transaction-crash-producer',
      'consumer-output-transaction',
      'leader-acks1',
    );
    expect(status).toBe(0);
  });

  test.each([[['run']], [['run', '--jsno', 'no-fault']], [['rnu']], [['--port', 'eighty']]])(
    '%j is bad input',
    async (args) => {
      const { status, stderr } = await acklab(...args);
      expect([status, stderr]).toEqual([2, expect.stringContaining('error:')]);
    },
  );
});

describe('acklab serve', () => {
  test('is the default, prints its address, and serves the Lab under a strict policy', async () => {
    const [address] = await launch(['--port', '0', ...dataDir()]).printed(/http:\/\/127\.0\.0\.1:\d+/);
    const page = await fetch(address);
    expect(await page.text()).toContain('<title>');
    expect(page.headers.get('content-security-policy')).toMatch(
      /default-src 'self'; script-src 'self'( 'sha256-[^']+')+;/,
    );
    expect((await fetch(`${address}/..%2f..%2fpackage.json`)).status).toBe(404);
    expect((await fetch(`${address}/..%2fpackage.json`)).status).toBe(404);
  });

  test('once opened up, it prints a link with the secret', async () => {
    const server = launchServer(['--public-url', 'https://lab.example.org']);
    expect((await server.printed(/https:\/\/lab\.example\.org\/\S*#secret=(\S+)/))[1].length).toBeGreaterThan(
      30,
    );
  });
});

test.each(['serve', 'proxy'])('acklab %s says so when its port is in use', async (command) => {
  const other = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { port } = other.address();
  const { status, stderr } = await acklab(
    command,
    '--port',
    String(port),
    ...(command === 'serve' ? dataDir() : []),
  );
  expect([status, stderr]).toEqual([2, `Port ${port} is in use. Choose another with --port.\n`]);
});

describe.skipIf(process.platform === 'win32')('Ctrl-C', () => {
  const slow = () => scratchFile('slow.yaml', 'application: { intervalMs: 60000 }');

  test('ends run, which keeps the verdicts that it has, also when npm passes the signal on again', async () => {
    const report = scratchFile('junit.xml', '');
    const { child, printed, stop } = launch(['run', 'no-fault', slow(), slow(), '--junit', report]);
    await printed(/Expect: met/);
    child.stderr.once('data', () => child.kill('SIGINT'));
    const { status, stderr } = await stop('SIGINT');
    expect([status, stderr]).toEqual([
      130,
      expect.stringMatching(/^Stopping…\n.*not judged: Interrupted\.\n$/),
    ]);
    expect(readFileSync(report, 'utf8')).toContain('tests="2" failures="0" errors="1"');
  });

  test('ends explore', async () => {
    const { printed, stop } = launch(['explore', 'no-fault']);
    await printed(/found/);
    expect(await stop('SIGINT')).toMatchObject({
      status: 130,
      stdout: '',
      stderr: expect.stringMatching(/Stopping…\n$/),
    });
  });

  test('ends serve in the middle of a run, and frees its data folder', async () => {
    const folder = scratchFolder();
    const server = launchServer(['--data-dir', folder]);
    const stream = { scenario: {}, stream: true, cluster: 'embedded' };
    expect((await (await clientOfCommand(server)).browser().emitWithAck('start', stream)).ok).toBe(true);
    expect(readdirSync(folder)).toEqual(['rooms.lock']);
    expect(await server.stop('SIGINT')).toMatchObject({ status: 130, stderr: 'Stopping…\n' });
    expect(readdirSync(folder)).toEqual([]);
  });

  test.each([[['cost']], [['proxy', '--topic', 'a']]])(
    'ends %j while it waits for its cluster',
    async (args) => {
      const silent = createServer().listen(0, '127.0.0.1');
      onTestFinished(() => void silent.close());
      await once(silent, 'listening');
      const { stop } = launch([...args, '--bootstrap', `127.0.0.1:${silent.address().port}`]);
      const [socket] = await once(silent, 'connection');
      socket.on('error', () => undefined);
      expect(await stop('SIGINT')).toEqual({ status: 130, stdout: '', stderr: 'Stopping…\n' });
    },
  );
});
