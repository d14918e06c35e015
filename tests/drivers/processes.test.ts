import { describe, expect, test, vi } from 'vitest';
import { isAlive } from '@/server/processes/alive';
import { acklab, launch, scratchFile, scratchFolder } from '../support/cli';
import { DRIVER_NEEDS, describeWith } from '../support/needs';
import { play, start } from '../support/run';
import { CHILD_CLIENTS, driversOf } from './support';

const SLOW = { application: { messages: 1000, intervalMs: 200 } };

describeWith([...DRIVER_NEEDS, 'ps'], 'the driver of', () => {
  describe.each(CHILD_CLIENTS)('%s', (client) => {
    test('serves run after run', async () => {
      await play({ client });
      const warm = driversOf(client);
      await play({ client });
      expect(warm).toHaveLength(1);
      expect(driversOf(client)).toEqual(warm);
    });

    test('loses its buffer in a crash, with the process', async () => {
      const [warm] = driversOf(client);
      const { verdict, of } = await play({
        client,
        producer: { 'linger.ms': 3000 },
        application: { messages: 6, awaitEachSend: false, intervalMs: 20, source: 'memory' },
        faults: [{ kind: 'crash-producer', message: 4, when: 'before-send' }],
      });
      expect(verdict.log.lost).toEqual([1, 2, 3, 4]);
      expect(of('request').flatMap(({ messages }) => messages)).toEqual([5, 6]);
      expect(driversOf(client)).not.toContain(warm);
    });

    test('sends nothing from its buffer while it is frozen', async () => {
      const { events } = await play({
        client,
        producer: { 'linger.ms': 1000 },
        application: { messages: 2, awaitEachSend: false, intervalMs: 100 },
        faults: [{ kind: 'zombie-producer', message: 2 }],
      });
      const told = events.filter(({ type }) => type === 'request' || type === 'producer-woke');
      expect(told.slice(0, 3)).toMatchObject([
        { type: 'request', producer: 2, messages: [2] },
        { producer: 1 },
        { producer: 1 },
      ]);
    });

    test('does not stay frozen after an acklab that was killed', async () => {
      const frozen = { producer: { 'linger.ms': 60_000 }, faults: [{ kind: 'zombie-producer', message: 1 }] };
      const command = launch(['run', scratchFile('frozen.json', JSON.stringify(frozen)), '--client', client]);
      const [child] = await vi.waitUntil(() => {
        const stopped = driversOf(client, command.child.pid, 'T');
        return stopped.length > 0 && stopped;
      }, 60_000);
      await command.stop('SIGKILL');
      await vi.waitUntil(() => !isAlive(child), 30_000);
    });

    test.each([
      ['dies', 'SIGKILL', 'has died (SIGKILL)'],
      ['hangs', 'SIGSTOP', 'no longer answers'],
    ])('ends its run unjudged if it %s, and the next run gets another', async (_, signal, reason) => {
      const { run, next, of } = start({ client, ...SLOW });
      await next('told');
      const hit = driversOf(client);
      for (const pid of hit) process.kill(pid, signal);
      await expect(run.result).rejects.toMatchObject({
        name: 'NotJudgedError',
        message: expect.stringContaining(reason),
      });
      expect(of('told').filter(({ outcome }) => outcome !== 'success')).toEqual([]);
      await vi.waitUntil(() => !hit.some(isAlive), 10_000);
      expect((await play({ client })).verdict.log.lost).toEqual([]);
    });

    test.each(['SIGINT', 'SIGKILL'])('does not outlive an acklab that gets %s', async (signal) => {
      const file = scratchFile('slow.json', JSON.stringify({ ...SLOW, consumer: {} }));
      const command = launch(['run', file, '--client', client]);
      await vi.waitUntil(() => driversOf(client, command.child.pid).length === 2, 60_000);
      const children = driversOf(client, command.child.pid);
      await command.stop(signal);
      await vi.waitUntil(() => !children.some(isAlive), 30_000);
    });

    test('lets the command end once it has its verdict', async () => {
      const { status, stdout } = await acklab('run', 'retry-lose-ack', '--client', client, '--json');
      expect([status, JSON.parse(stdout).verdict.log.duplicated]).toEqual([0, [3]]);
    });
  });
});

test.each([
  ['java', /needs Java 17 or later.*apt install default-jdk-headless/],
  ['librdkafka', /needs python3 3\.10 or later.*apt install python3-venv/],
])('without its tools, %s says what to install, and KafkaJS still runs', async (client, advice) => {
  const env = { PATH: scratchFolder(), JAVA_HOME: '' };
  const refused = await launch(['run', 'retry-lose-ack', '--client', client], { env }).ended;
  expect([refused.status, refused.stderr]).toEqual([3, expect.stringMatching(advice)]);
  expect((await launch(['run', 'retry-lose-ack'], { env }).ended).status).toBe(0);
});

test('a client in a child cannot be simulated', async () => {
  const { status, stderr } = await acklab('run', 'no-fault', '--client', 'java', '--clock', 'simulated');
  expect([status, stderr]).toEqual([2, expect.stringContaining('real clock only')]);
});
