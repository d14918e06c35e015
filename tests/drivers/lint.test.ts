import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONFLUENT_KAFKA_VERSION } from '@/lib/core/clients/librdkafka';
import { JAVA_DRIVER, JAVA_DRIVER_JARS } from '@/server/clients/child/java';
import { cached } from '@/server/processes/cache';
import { mavenJars } from '@/server/processes/maven';
import { scratchFolder } from '../support/cli';
import { DRIVER_NEEDS, describeWith } from '../support/needs';

const PYTHON_TOOLS = ['ruff==0.17.8', 'mypy==2.5.0', `confluent-kafka==${CONFLUENT_KAFKA_VERSION}`];

function succeeds(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

describeWith(DRIVER_NEEDS, 'the drivers pass their linters', () => {
  test('Java', async () => {
    const jars = join(await mavenJars(JAVA_DRIVER_JARS, console.warn), '*');
    succeeds('javac', '-Xlint:all,-path', '-Werror', '-cp', jars, '-d', scratchFolder(), JAVA_DRIVER);
  });

  test('Python', async () => {
    const tools = await cached(`linters-${PYTHON_TOOLS.join('-')}`, async (folder) => {
      succeeds('python3', '-m', 'venv', folder);
      succeeds(join(folder, 'bin/python'), '-m', 'pip', 'install', '--only-binary', ':all:', ...PYTHON_TOOLS);
    });
    const python = (...args) => succeeds(join(tools, 'bin/python'), '-m', ...args, 'drivers/librdkafka');
    python('ruff', 'check', '--no-cache', '--line-length', '110', '--select', 'E,F,W,I,B,UP,SIM');
    python('ruff', 'format', '--no-cache', '--line-length', '110', '--diff');
    python('mypy', '--strict', '--cache-dir', scratchFolder());
  });
});
