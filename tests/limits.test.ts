import { execFile } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { launch, scratchFile } from './support/cli';

const capped = (...args) =>
  launch(args, { env: { ...process.env, NODE_OPTIONS: '--max-old-space-size=96' } }).ended;
const many = (entry) => `[${Array(1001).fill(entry)}]`;

function hugeFile(name) {
  const file = scratchFile(name, '');
  truncateSync(file, 2 * 1024 ** 3);
  return file;
}

describe('with 96 MB of heap', () => {
  test('each limit of a scenario is refused by name', async () => {
    const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
    const cases = [
      [`title: ${'['.repeat(200_000)}`, 'deeper than 64'],
      [['a0: &a0 [x]', ...bomb].join('\n'), 'aliases'],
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

  test('a producer that crashes for ever is not judged', async () => {
    const file = scratchFile(
      'a.yaml',
      'faults: [{ kind: crash-producer, when: before-send, probability: 1 }]',
    );
    const { status, stderr } = await capped('run', file, '--json');
    expect([status, stderr]).toEqual([3, expect.stringContaining('after 1,000 attempts')]);
  });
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
