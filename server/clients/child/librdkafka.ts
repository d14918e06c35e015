import { join } from 'node:path';
import { CONFLUENT_KAFKA_VERSION } from '@/lib/core/clients/librdkafka';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { PACKAGE_ROOT } from '@/server/package-root';
import { cached, cacheFolder, type Progress } from '@/server/processes/cache';
import { MissingTool } from '@/server/processes/missing-tool';
import { runTool } from '@/server/processes/run-tool';
import type { Installer } from './installer';

const ON_WINDOWS = process.platform === 'win32';
const PYTHON = ON_WINDOWS ? 'python' : 'python3';
const WANTED = `confluent-kafka==${CONFLUENT_KAFKA_VERSION}`;
const PROBE =
  'import ensurepip, sys; assert sys.version_info >= (3, 10); print(sys.implementation.cache_tag)';

/** Its name in the cache. A wheel fits one release of Python. */
async function environmentName(): Promise<string> {
  const { succeeded, output } = await runTool(PYTHON, ['-I', '-W', 'ignore', '-c', PROBE]);
  if (succeeded) return `confluent-kafka-${CONFLUENT_KAFKA_VERSION}-${output}`;
  throw new MissingTool(
    'python',
    `librdkafka runs in Python, and needs ${PYTHON} 3.10 or later on the PATH, with venv. Install it (Debian and ` +
      'Ubuntu: apt install python3-venv; macOS: brew install python; Windows: winget install Python.Python.3.13).',
  );
}

const pythonIn = (folder: string): string => join(folder, ON_WINDOWS ? 'Scripts' : 'bin', 'python');

/** A Python that has confluent-kafka, which holds librdkafka. */
export async function pythonWithLibrdkafka(progress: Progress): Promise<string> {
  const name = await environmentName();
  const environment = await cached(name, async (folder) => {
    progress(`Fetching ${WANTED} with pip into ${cacheFolder(name)} (about 5 MB, only this once)`);
    const made = await runTool(PYTHON, ['-I', '-m', 'venv', folder]);
    const install = ['-I', '-m', 'pip', 'install', '--quiet', '--only-binary', ':all:', WANTED];
    const { succeeded, output } = made.succeeded ? await runTool(pythonIn(folder), install) : made;
    if (!succeeded) throw new NotJudgedError(`pip could not fetch ${WANTED}.\n${output.slice(-1000)}`);
  });
  return pythonIn(environment);
}

export const librdkafkaInstaller: Installer = {
  check: async () => void (await environmentName()),
  install: async (progress) => ({
    name: 'librdkafka',
    program: await pythonWithLibrdkafka(progress),
    args: ['-I', join(PACKAGE_ROOT, 'drivers/librdkafka/driver.py')],
  }),
};
