import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launch, scratchFolder } from '../support/cli';
import { describeWith, KAFKA_NEEDS } from '../support/needs';

const PATIENTLY = { timeout: 200_000, interval: 50 };

const dataFolders = (parent) => readdirSync(parent).filter((name) => name.startsWith('acklab-kafka-'));

/** The processes whose command line names this folder. */
function processesIn(parent) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.filter((line) => line.includes(join(parent, 'acklab-kafka-')));
}

const nodesIn = (parent) => processesIn(parent).filter((line) => line.includes(' kafka.Kafka '));

async function expectNothingLeft(parent) {
  await expect.poll(() => processesIn(parent), { timeout: 10_000 }).toEqual([]);
  expect(dataFolders(parent)).toEqual([]);
}

describeWith([...KAFKA_NEEDS, 'ps'], "the local cluster's processes and data", () => {
  let parent = '';
  beforeAll(() => {
    parent = mkdtempSync(join(tmpdir(), 'acklab-test-'));
  });
  afterAll(() => {
    // Should a test fail, its brokers must not stay.
    for (const line of processesIn(parent)) process.kill(Number.parseInt(line, 10), 'SIGKILL');
    rmSync(parent, { recursive: true, force: true, maxRetries: 10 });
  });

  /** In a process group of its own, as in a terminal, where Ctrl-C reaches all of it. */
  const onLocal = (args, env) =>
    launch([...args, '--cluster', 'local'], { env: { TMPDIR: parent, ...env }, detached: true });

  test.each([
    ['run', 'SIGINT', () => ['no-fault'], processesIn],
    ['serve', 'SIGTERM', () => ['--port', '0', '--data-dir', scratchFolder()], nodesIn],
    ['run', 'SIGHUP', () => ['no-fault'], processesIn],
  ])('are gone when %s gets %s during start-up', async (command, signal, args, started) => {
    const { stop } = onLocal([command, ...args()]);
    await expect.poll(() => started(parent), PATIENTLY).toHaveLength(4);
    expect((await stop(signal)).stderr).not.toContain('is ready');
    await expectNothingLeft(parent);
  });

  test('are cleared by the next start after SIGKILL, and are gone after Ctrl-C', async () => {
    const killed = onLocal(['run', 'no-fault']);
    await expect.poll(() => nodesIn(parent), PATIENTLY).toHaveLength(4);
    await killed.stop('SIGKILL');
    const [leftover] = dataFolders(parent);
    expect(nodesIn(parent)).toHaveLength(4);

    const next = onLocal(['run', 'no-fault', 'leader-acks1']);
    const [, cleared] = await next.printed(/Cleared what a killed acklab left in (.*)/);
    await next.printed(/Expect: met/);
    expect(cleared).toBe(join(parent, leftover));
    expect(processesIn(parent).filter((line) => line.includes(leftover))).toEqual([]);
    expect(existsSync(join(parent, leftover))).toBe(false);
    process.kill(-next.child.pid, 'SIGINT');
    expect((await next.ended).status).toBe(130);
    await expectNothingLeft(parent);
  });

  describe('never come to be, and a message says what to install,', () => {
    /** With a PATH that holds only `programs`, and an empty cache. */
    async function failureWith(programs, env = {}) {
      const home = scratchFolder();
      for (const [name, script] of Object.entries(programs)) {
        writeFileSync(join(home, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      }
      const bare = {
        PATH: home,
        HOME: home,
        XDG_CACHE_HOME: home,
        JAVA_HOME: '',
        KAFKA_HOME: '',
      };
      const { status, stderr } = await onLocal(['run', 'no-fault'], { ...bare, ...env }).ended;
      expect(status).toBe(3);
      await expectNothingLeft(parent);
      return stderr;
    }
    const java = (version) =>
      `[ "$1" = -version ] || { echo "no room on this disk"; exit 1; }; echo 'openjdk version "${version}"' >&2`;

    function kafkaHome(jar) {
      const home = scratchFolder();
      mkdirSync(join(home, 'libs'));
      writeFileSync(join(home, 'libs', jar), '');
      return { KAFKA_HOME: home };
    }

    test('without Java', async () => {
      expect(await failureWith({})).toMatch(
        /needs Java 17 or later, and there is none on the PATH.*apt install/,
      );
    });

    test('with an old Java', async () => {
      expect(await failureWith({ java: java('1.8.0_402') })).toContain('the one on the PATH is Java 8');
    });

    test('without Maven', async () => {
      expect(await failureWith({ java: java('21.0.2') })).toMatch(
        /needs Maven.*apt install maven.*KAFKA_HOME/,
      );
    });

    test('when Maven fails', async () => {
      const mvn = 'echo "[ERROR] Could not transfer artifact"; exit 1';
      expect(await failureWith({ java: java('17'), mvn })).toMatch(
        /Maven could not fetch.*\nCould not transfer artifact/,
      );
    });

    test('when KAFKA_HOME holds no Kafka, or an old one', async () => {
      expect(await failureWith({ java: java('17') }, kafkaHome('other.jar'))).toContain('holds no Kafka');
      expect(await failureWith({ java: java('17') }, kafkaHome('kafka_2.13-3.9.1.jar'))).toContain(
        'holds Kafka 3.9.1',
      );
    });

    test('when a node from KAFKA_HOME cannot start', async () => {
      const stderr = await failureWith({ java: java('17') }, kafkaHome('kafka_2.13-4.1.0.jar'));
      expect(stderr).toMatch(
        /Starting Apache Kafka 4\.1\.0.*of the local cluster has ended\.\nno room on this disk/s,
      );
    });
  });
});
