// The programs in examples/ that both produce and consume, each on another of today's clients.
import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Cluster } from '@/server/cluster/cluster';
import { findJava } from '@/server/processes/java';
import { cached } from '@/tests/referees/fetched';
import { type ClientRun, judgeProgram } from './example-clients';

interface Service {
  /** In examples/. */
  folder: string;
  needs: string[];
  /** Commands that run once, in a copy of that folder. */
  build: string[][];
  command(built: string, topic: string): string[];
}

const MAVEN = ['mvn', '--batch-mode', '--quiet'];
/** @platformatic/kafka needs a later Node than acklab does. */
const LATER_NODE = 'node@24';

function java(built: string): string[] {
  const quickAndQuiet = ['-XX:TieredStopAtLevel=1', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn'];
  return [findJava(), ...quickAndQuiet, `-Djava.io.tmpdir=${built}`];
}

const python = (folder: string): Service => ({
  folder,
  needs: ['python3 with venv'],
  build: [
    ['python3', '-m', 'venv', 'venv'],
    ['venv/bin/pip', 'install', '--only-binary', ':all:', '--requirement', 'requirements.txt'],
  ],
  command: (built, topic) => [join(built, 'venv/bin/python'), join(built, 'transfers.py'), topic],
});

const go = (folder: string): Service => ({
  folder,
  needs: ['go'],
  build: [['go', 'build', '-o', 'transfers']],
  command: (built, topic) => [join(built, 'transfers'), '-topic', topic],
});

export const SERVICES = {
  'Spring Boot': {
    folder: 'spring-boot',
    needs: ['javac', 'mvn'],
    build: [[...MAVEN, 'package']],
    command: (built, topic) => [
      ...java(built),
      '-jar',
      join(built, 'target/transfers.jar'),
      `--topic=${topic}`,
    ],
  },
  'Kafka Streams': {
    folder: 'kafka-streams',
    needs: ['javac', 'mvn'],
    build: [[...MAVEN, 'compile', 'dependency:copy-dependencies']],
    command: (built, topic) => {
      const classPath = ['target/classes', 'target/dependency/*'].map((path) => join(built, path));
      return [...java(built), '-cp', classPath.join(delimiter), 'example.TransferCounter', topic];
    },
  },
  'confluent-kafka': python('confluent-kafka'),
  'kafka-python': python('kafka-python'),
  aiokafka: python('aiokafka'),
  'franz-go': go('franz-go'),
  Sarama: go('sarama'),
  'kafka-go': go('kafka-go'),
  '@platformatic/kafka': {
    folder: 'platformatic',
    needs: ['npm'],
    build: [['npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts=false', LATER_NODE]],
    command: (built, topic) => [join(built, 'node_modules/.bin/node'), join(built, 'transfers.mjs'), topic],
  },
} satisfies Record<string, Service>;

export type ServiceName = keyof typeof SERVICES;

export const TRIALS = {
  'No fault': [],
  'Ack lost': [{ kind: 'lose-ack', message: 2 }],
  'Leader dies before its ack': [{ kind: 'crash-leader', message: 2, when: 'before-ack' }],
};

/** Gives the folder with the build, which the user's cache keeps until the example changes. */
export function buildService(name: ServiceName): string {
  const { folder, build } = SERVICES[name];
  const source = join('examples', folder);
  const hash = createHash('sha256').update(JSON.stringify(build));
  for (const entry of readdirSync(source, { recursive: true, withFileTypes: true }))
    if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
  return cached(`${folder}-${hash.digest('hex').slice(0, 12)}`, (cwd) => {
    cpSync(source, cwd, { recursive: true });
    for (const [program = '', ...args] of build) {
      try {
        execFileSync(program, args, { cwd, stdio: 'pipe', maxBuffer: 2 ** 26 });
      } catch (cause) {
        // Maven tells its errors on standard output, which the message lacks.
        throw new Error(`${source} could not be built.\n${(cause as { stdout?: Buffer }).stdout ?? ''}`, {
          cause,
        });
      }
    }
  });
}

export interface ServiceRun extends ClientRun {
  /** The number in each record that its consumer got. */
  received: number[];
}

/** The topic is a new one each time, because Apache Kafka keeps what a program has created itself. */
export async function judgeService(
  cluster: Cluster,
  name: ServiceName,
  faults: object[],
  words: string[] = [],
): Promise<ServiceRun> {
  const command = SERVICES[name].command(buildService(name), `transfers-${randomBytes(4).toString('hex')}`);
  const run = await judgeProgram(cluster, { faults }, [...command, ...words]);
  const received = [...run.output.matchAll(/^received \D*(\d+)/gm)].map(([, number]) => Number(number));
  return { ...run, received };
}
