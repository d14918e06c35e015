import { spawnSync } from 'node:child_process';
import { describe } from 'vitest';

const succeeds = (program, args, input = '') =>
  spawnSync(program, args, { input, shell: process.platform === 'win32' }).status === 0;

/** Tools that are more than a program on the PATH. A stub of `java` or `javac` may exist without a JDK. */
const PROBES = {
  java: () => succeeds('java', ['-version']),
  javac: () => succeeds('javac', ['-version']),
  'python3 with venv': () => succeeds('python3', ['-'], 'import ensurepip'),
  'librdkafka’s headers': () => succeeds('cc', ['-E', '-'], '#include <librdkafka/rdkafka.h>\n'),
};

export const LIBRDKAFKA_NEEDS = ['cc', 'librdkafka’s headers'];
export const DRIVER_NEEDS = ['javac', 'mvn', 'python3 with venv'];
export const KAFKA_NEEDS = process.env.KAFKA_HOME ? ['java'] : ['java', 'mvn'];

function isThere(tool) {
  return PROBES[tool]?.() ?? !spawnSync(tool, ['--help'], { shell: process.platform === 'win32' }).error;
}

/** A suite that is skipped, with a message, where one of these tools is missing. In `.ci/run` it fails instead. */
export function describeWith(tools, name, suite) {
  const missing = tools.filter((tool) => !isThere(tool));
  if (missing.length === 0) return describe(name, suite);
  const message = `"${name}" needs ${missing.join(' and ')}.`;
  if (process.env.ACKLAB_NO_SKIP) throw new Error(message);
  console.warn(`Skipped: ${message}`);
  return describe.skip(name, suite);
}
