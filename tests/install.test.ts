import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import crossSpawn from 'cross-spawn';
import { expect, onTestFinished, test } from 'vitest';
import { launchServer } from './support/cli';
import { describeWith } from './support/needs';

/** Without what the `npm test` around it passes down, as in a user's own terminal. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|NODE_ENV$|VITEST)/.test(name)),
);

async function npm(cwd, ...args) {
  const child = crossSpawn('npm', args, { cwd, env });
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  expect(status, stderr.join('')).toBe(0);
  return stdout.join('');
}

async function expectUsable(sourceIn) {
  const folder = mkdtempSync(join(tmpdir(), 'acklab test '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'package.json'), '{}');
  await npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', await sourceIn(folder));
  expect(existsSync(join(folder, 'node_modules', '.bin', 'acklab'))).toBe(true);
  expect(existsSync(join(folder, 'node_modules', 'next'))).toBe(false);

  const bin = join(folder, 'node_modules', 'acklab', 'bin', 'acklab.js');
  const acklab = (...args) => promisify(execFile)(process.execPath, [bin, ...args], { cwd: folder, env });
  const { stdout: recording } = await acklab('run', 'retry-lose-ack', '--events', '--junit', 'junit.xml');
  expect(JSON.parse(recording).verdict.log.duplicated).toEqual([3]);
  for (const driver of ['java/Driver.java', 'librdkafka/driver.py'])
    expect(existsSync(join(folder, 'node_modules/acklab/drivers', driver))).toBe(true);
  writeFileSync(join(folder, 'recording.json'), recording);
  await acklab('report', 'recording.json', '--out', 'report.html');
  writeFileSync(join(folder, 'producer.properties'), 'acks=0');
  expect((await acklab('check', 'producer.properties', '--json')).stdout).toContain('at-most-once');

  const [address] = await launchServer([], { bin, cwd: folder }).printed(/http:\S+/);
  const [script] = (await (await fetch(address)).text()).match(/\/_next\/static\/[^"]+\.js/);
  expect((await fetch(`${address}${script}`)).status).toBe(200);
  expect(await (await fetch(`${address}/socket.io/?EIO=4&transport=polling`)).text()).toContain('"sid"');
}

test("installed from npm pack's tarball, it serves the pages and runs a scenario", () =>
  expectUsable(async (folder) => {
    const packed = await npm('.', 'pack', '--ignore-scripts', '--pack-destination', folder);
    return join(folder, packed.trim().split('\n').at(-1));
  }));

describeWith(['git'], 'from git', () =>
  test('installed from a git URL, it does the same', () =>
    expectUsable(async (folder) => {
      // A repository of the files as they are now: the last commit may be older.
      const repository = join(folder, 'acklab.git');
      const git = (...args) =>
        promisify(execFile)('git', [`--git-dir=${repository}`, '--work-tree=.', ...args]);
      await promisify(execFile)('git', ['init', '--bare', repository]);
      await git('add', '--all');
      await git(
        '-c',
        'user.name=test',
        '-c',
        'user.email=test@example.org',
        'commit',
        '--no-gpg-sign',
        '-m',
        'Test',
      );
      return `git+${pathToFileURL(repository).href}`;
    })),
);
