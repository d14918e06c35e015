import { afterEach, expect, test, vi } from 'vitest';
import { CANARY, CONFIGS, configNamed } from '@/tests/support/configs';
import { checkCommand } from './check';
import { InputError } from './input-error';

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function check(...args) {
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      output[stream] += text;
      return true;
    });
  }
  const error = await checkCommand()
    .exitOverride()
    .parseAsync(args, { from: 'user' })
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  return { ...output, error, status: process.exitCode ?? 0 };
}

test.each(CONFIGS)(
  '$file is judged as labelled, and its secret is not printed',
  async ({ path, args, producers }) => {
    const json = await check(path, '--json', ...args);
    expect(JSON.parse(json.stdout)).toMatchObject({ version: 1, producers });
    const text = await check(path, ...args);
    expect(text.stdout).toContain(producers[0]?.guarantee ?? 'producer');
    expect(json.stdout + text.stdout).not.toContain(CANARY);
    expect(text.status).toBe(0);
  },
);

test.each([
  ['01', 'idempotent', 0],
  ['06', 'idempotent', 0],
  ['16', 'idempotent', 1],
  ['16', 'at-most-once', 1],
  ['20', 'at-least-once', 1],
  ['03', 'no-guarantee', 1],
  ['08', 'idempotent', 1],
  ['24', 'idempotent', 1],
])('file %s with --require %s exits with %i', async (name, required, status) => {
  expect((await check(configNamed(name).path, '--require', required)).status).toBe(status);
});

test('flags fill a placeholder, and change the client and the topic', async () => {
  const flags = [
    '--json',
    '--set',
    'STOCK_ACKS=all',
    '--client-version',
    '3.1.0',
    '--min-insync-replicas',
    '2',
  ];
  const [producer] = JSON.parse((await check(configNamed('08').path, ...flags)).stdout).producers;
  expect(producer).toMatchObject({ guarantee: 'at-least-once', topic: { minInsyncReplicas: [2] } });
});

test('a misspelt profile is pointed out', async () => {
  expect((await check(configNamed('07').path, '--profile', 'prd')).stderr).toContain('only for prod, perf');
});

test('a binary file is bad input', async () => {
  const { error, stdout } = await check('docs/images/lab.png', '--json');
  expect(error).toBeInstanceOf(InputError);
  expect(JSON.parse(stdout).error).toContain('binary file');
});
