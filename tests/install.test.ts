// Installs acklab in both ways that docs/command-line.md gives, and uses it outside the checkout.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import crossSpawn from 'cross-spawn';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { anomaliesIn } from '@/scripts/example-trials';
import { browserSuite, expect as expectOnPage } from './browser/harness';
import { button, judged, planFault, verdict } from './browser/lab-page';
import { launch, launchServer } from './support/cli';
import { describeWith } from './support/needs';

const INSTALL_MS = 900_000;
const ON_WINDOWS = process.platform === 'win32';

/** Without what the `npm test` around it passes down, as in a user's own terminal. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|NODE_ENV$|VITEST)/.test(name)),
);

async function succeed(cwd, program, ...args) {
  const child = crossSpawn(program, args, { cwd, env });
  const [stdout, stderr, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  expect(status, stderr.join('')).toBe(0);
  return stdout.join('');
}

/** `sourceIn` makes what is installed, and returns the words that name it to npm. */
function onceInstalled(sourceIn) {
  let folder: string;
  const command = () => join(folder, ON_WINDOWS ? '' : 'bin', 'acklab');
  const shipped = (path) => join(folder, ON_WINDOWS ? '' : 'lib', 'node_modules/acklab', path);
  const acklab = (...args) => succeed(folder, command(), ...args);
  const installed = () => ({ bin: shipped('bin/acklab.js'), cwd: folder });

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'acklab test '));
    const quietly = ['--prefer-offline', '--no-audit', '--no-fund'];
    await succeed(
      folder,
      'npm',
      'install',
      '-g',
      '--prefix',
      folder,
      ...quietly,
      ...(await sourceIn(folder)),
    );
  }, INSTALL_MS);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('it brings its manual and its drivers, but not what built the pages', () => {
    for (const path of ['docs/scenarios.md', 'drivers/librdkafka/driver.py', 'docker-compose.yml'])
      expect(existsSync(shipped(path)), path).toBe(true);
    expect(existsSync(shipped('node_modules/next'))).toBe(false);
  });

  test('a simulated run gives a recording, and that a report', async () => {
    const recording = await acklab('run', 'retry-lose-ack', '--events', '--junit', 'junit.xml');
    expect(JSON.parse(recording)).toMatchObject({
      environment: { clock: 'simulated' },
      verdict: { log: { duplicated: [3] } },
    });
    writeFileSync(join(folder, 'recording.json'), recording);
    await acklab('report', 'recording.json', '--out', 'report.html');
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('stored twice');
  });

  test('it checks a configuration', async () => {
    writeFileSync(join(folder, 'producer.properties'), 'acks=0');
    expect(await acklab('check', 'producer.properties', '--json')).toContain('at-most-once');
  });

  test('it serves the pages', async () => {
    const [address] = await launchServer([], installed()).printed(/http:\S+/);
    const [script] = (await (await fetch(address)).text()).match(/\/_next\/static\/[^"]+\.js/);
    expect((await fetch(`${address}${script}`)).status).toBe(200);
    expect(await (await fetch(`${address}/socket.io/?EIO=4&transport=polling`)).text()).toContain('"sid"');
  });

  describe('in a browser', () => {
    const open = browserSuite();
    test('the Lab loses an ack, and shows the duplicate', async () => {
      const [address] = await launchServer([], installed()).printed(/http:\S+/);
      const page = await open(address);
      await planFault(page, 'lose-ack', 3);
      await button(page, 'Run 10 transfers').click();
      await judged(page);
      await expectOnPage(verdict(page)).toContainText('transfer 3 was stored twice');
    });
  });

  describeWith(['javac', 'mvn'], 'with a JDK', () =>
    test('a scenario runs on the Java client', async () => {
      expect(JSON.parse(await acklab('run', 'retry-lose-ack', '--client', 'java', '--json'))).toMatchObject({
        environment: { client: expect.stringMatching(/^java /) },
        verdict: { log: { duplicated: [3] } },
      });
    }),
  );

  test.skipIf(ON_WINDOWS)('a trial finds the bug of the worker that it ships', async () => {
    const flags = ['--input', 'payments', '--booked', 'ls {dir}', '--plans', '2', '--idle', '500ms'];
    const worker = ['node', shipped('examples/trials/node/worker.mjs'), '{dir}'];
    const trial = ['trial', ...flags, '--json', '--report', 'trial.html', '--', ...worker];
    const { status, stdout, stderr } = await launch(trial, installed()).ended;
    expect(status, stderr).toBe(1);
    expect(anomaliesIn({ stdout })).toEqual(['ledger.lost']);
    expect(readFileSync(join(folder, 'trial.html'), 'utf8')).toContain('commit before the work');
  });
}

describe("from npm pack's tarball", () =>
  onceInstalled(async (folder) => {
    const packed = await succeed('.', 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
    return [packed.trim().split('\n').at(-1)];
  }));

describeWith(['git'], 'from a git URL', () =>
  onceInstalled(async (folder) => {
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
    return ['--install-links', `git+${pathToFileURL(repository).href}`];
  }),
);
