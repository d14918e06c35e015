// The programs in examples/ that both produce and consume, each on another of today's clients.
import { randomBytes } from 'node:crypto';
import { delimiter, join } from 'node:path';
import type { Cluster } from '@/server/cluster/cluster';
import { buildExample, java, MAVEN, python, pythonRecipe, type Recipe } from './example-builds';
import { type ClientRun, judgeProgram } from './example-clients';

interface Service extends Recipe {
  command(built: string, topic: string): string[];
}

/** @platformatic/kafka needs a later Node than acklab does. */
const LATER_NODE = 'node@24';

const onPython = (folder: string): Service => ({
  ...pythonRecipe(folder),
  command: (built, topic) => [...python(built, 'transfers.py'), topic],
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
  'confluent-kafka': onPython('confluent-kafka'),
  'kafka-python': onPython('kafka-python'),
  aiokafka: onPython('aiokafka'),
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

export function buildService(name: ServiceName): string {
  return buildExample(SERVICES[name]);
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
