import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readRecording } from '@/lib/features/keep/recording';
import { isAlive } from '@/server/processes/alive';
import { acklab, launch, scratchFile } from '../support/cli';

/** A KafkaJS program that sends these values to `orders`, one at a time, and then runs `last`. */
const program = (values, last = '') => [
  '--',
  process.execPath,
  '--input-type=commonjs',
  '--eval',
  `const { Kafka } = require('kafkajs');
  const kafka = new Kafka({ brokers: [process.env.KAFKA_BOOTSTRAP_SERVERS], logLevel: 0, retry: { initialRetryTime: 30 } });
  const producer = kafka.producer();
  (async () => {
    await producer.connect();
    for (const value of ${JSON.stringify(values)}) await producer.send({ topic: 'orders', messages: [{ value }] });
    await producer.disconnect();
    ${last}
  })();`,
];
const orders = (...ids) => ids.map((id) => JSON.stringify({ order: { id } }));
const proxy = (yaml, ...args) => acklab('proxy', '--port', '0', scratchFile('plan.yaml', yaml), ...args);
const CLEAN = 'expect: { log: {} }';
const THROW = 'throw new Error("bug")';
const KILL = 'process.kill(process.pid, "SIGKILL")';

describe('the end of the command', () => {
  test.each([
    [CLEAN, '', 0, { status: 0, signal: null }],
    [CLEAN, THROW, 3, { status: 1, signal: null }],
    ['{}', THROW, 3, { status: 1, signal: null }],
    ['expect: { log: {}, command: 1 }', THROW, 0, { status: 1, signal: null }],
    ['expect: { command: 2 }', THROW, 3, { status: 1, signal: null }],
    ['expect: { command: 1 }', '', 1, { status: 0, signal: null }],
  ])('with %s, a program that ends with %j gives %i', async (yaml, last, exit, command) => {
    const { status, stdout } = await proxy(yaml, '--json', ...program(['x', 'y'], last));
    expect([status, JSON.parse(stdout)]).toMatchObject([exit, { command, sent: 2 }]);
  });

  describe.skipIf(process.platform === 'win32')('by a signal', () => {
    test('is named, and the verdict is printed but not met', async () => {
      const { status, stdout } = await proxy(CLEAN, ...program(['x'], KILL));
      expect([status, stdout]).toEqual([3, expect.stringMatching(/Log: each.*Not judged: .* SIGKILL/s)]);
      expect(stdout).not.toContain('Expect: met');
    });

    test('can be allowed', async () => {
      expect((await proxy('expect: { log: {}, command: any }', ...program(['x'], KILL))).status).toBe(0);
    });

    test('is no failure if acklab sent it', async () => {
      const waiting = program(['x'], 'console.log("idle"); setInterval(() => {}, 1000)');
      const { printed, stop } = launch(['proxy', '--port', '0', '--json', ...waiting]);
      await printed(/idle/);
      const { status, stdout } = await stop('SIGINT');
      expect([status, JSON.parse(stdout).command]).toEqual([0, { status: null, signal: 'SIGTERM' }]);
    });
  });

  test('cannot be expected of no command, nor of acklab run', async () => {
    const file = scratchFile('a.yaml', 'expect: { command: 0 }');
    for (const args of [['proxy', '--port', '0'], ['run']])
      expect(await acklab(...args, file)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('expect.command'),
      });
  });
});

describe('what was not tested', () => {
  test('stands beside the verdict, and expect.sent finds what was never sent', async () => {
    const { status, stdout } = await proxy(
      'expect: { log: {}, sent: 10 }',
      ...program(orders(1, 2, 3, 4, 5, 6)),
    );
    expect(stdout).toMatch(
      /each message that reached the proxy.*\n +Not tested: what the program accepted.*a consumer/,
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining('sent should be 10, but is 6')]);
  });

  test('a retry that may be a new record cannot meet or miss an expect.log', async () => {
    const fault = 'faults: [{ kind: lose-ack, message: 2 }]\n';
    const equal = program(['x', 'x', 'x']);
    const { status, stdout } = await proxy(`${fault}expect: { log: { duplicated: [2] } }`, ...equal);
    expect([status, stdout]).toEqual([3, expect.stringMatching(/duplicated: 2.*Not judged: .*--id-field/s)]);
    expect((await proxy(fault, ...equal)).status).toBe(0);
  });

  test('each key that the proxy ignores gets a warning, even with its default value', async () => {
    const { stdout } = await proxy(
      '{ producer: { acks: all }, consumer: {}, seed: 2 }',
      '--json',
      ...program(['x']),
    );
    expect(JSON.parse(stdout).warnings).toMatchObject([
      { code: 'key-ignored', message: expect.stringContaining('producer') },
      { code: 'key-ignored', message: expect.stringContaining('consumer') },
    ]);
  });
});

describe('an id', () => {
  test.each([
    [['--id-field', 'ordre.id'], 'the JSON field "ordre.id"'],
    [['--id-field', 'order.id,lenght'], 'the JSON field "lenght"'],
    [['--id-field', 'constructor'], 'the JSON field "constructor"'],
    [['--id-header', 'id'], 'the header "id"'],
    [['--id-key'], 'a key'],
  ])('that no record has is bad input: %j', async (flags, what) => {
    const { status, stdout, stderr } = await proxy(CLEAN, ...flags, ...program(orders(1, 2)));
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(`No record has ${what}`)]);
  });

  test('is given for each message that the verdict names, and one that lacks it is named too', async () => {
    const { stdout } = await proxy(
      '{}',
      '--json',
      '--id-field',
      'order.id',
      ...program([...orders('A', 7, 'A'), 'x']),
    );
    const { ids, warnings } = JSON.parse(stdout);
    expect(ids).toEqual({ 1: 'A' });
    expect(warnings).toContainEqual(expect.objectContaining({ code: 'id-missing', messages: [3] }));
  });
});

describe('an anomaly', () => {
  const LOST_ACK = `faults: [{ kind: lose-ack, message: 2 }]\n${CLEAN}`;

  test('has its story and its cure, with topic, offsets and id', async () => {
    const { stdout } = await proxy(
      LOST_ACK,
      '--id-field',
      'order.id',
      ...program(orders('A', 'B\u001b[2J', 'C')),
    );
    expect(stdout).toContain('Story of message 2 (id B [2J; orders-0, offsets 1, 2):');
    expect(stdout).toMatch(/The ack is lost.*It is stored again.*Change one thing: enable.idempotence=true/s);
    expect(stdout).not.toMatch(/transfer/i);
  });

  test('fails its JUnit case, and its recording opens as a report', async () => {
    const [junit, html] = [scratchFile('junit.xml', ''), scratchFile('report.html', '')];
    const { status, stdout } = await proxy(
      LOST_ACK,
      '--events',
      '--junit',
      junit,
      ...program(orders(1, 2, 3)),
    );
    expect([status, readFileSync(junit, 'utf8')]).toEqual([
      1,
      expect.stringContaining('failures="1" errors="0"'),
    ]);
    const { verdict, notTested, command } = JSON.parse(stdout);
    expect(readRecording(Buffer.from(stdout)).judge.result()).toMatchObject({ verdict, notTested, command });
    await acklab('report', scratchFile('run.json', stdout), '--out', html);
    expect(readFileSync(html, 'utf8')).toContain('message 2 was stored twice');
    expect(readFileSync(html, 'utf8')).not.toMatch(/EUR|retry\.backoff/);
  });

  test.each([[['x']], [[]]])('a program that fails after %j is an error in JUnit', async (values) => {
    const junit = scratchFile('junit.xml', '');
    await proxy(CLEAN, '--junit', junit, ...program(values, THROW));
    expect(readFileSync(junit, 'utf8')).toMatch(/failures="0" errors="1".*ended with status 1/s);
  });
});

test('the command does not outlive an acklab whose terminal hangs up', async () => {
  const waiting = program(['x'], 'console.log("idle", process.pid + "."); setTimeout(() => {}, 60_000)');
  const { printed, child } = launch(['proxy', '--port', '0', ...waiting]);
  const [, pid] = await printed(/idle (\d+)\./);
  child.kill('SIGHUP');
  await expect.poll(() => isAlive(Number(pid)), { timeout: 20_000 }).toBe(false);
});
