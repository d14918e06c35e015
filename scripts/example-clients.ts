// The clients in examples/: how each is built and started, and what its safest settings are.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Side } from '@/lib/features/matrix/rows';
import { buildExample, java, MAVEN, python, pythonRecipe, type Recipe } from './example-builds';

interface Client extends Recipe {
  language: string;
  /** The file that pins its version, and where. Without one, the client is asked on the wire. */
  pin?: [file: string, version: RegExp];
  /** Settings and calls that stand in its example's source. None where the defaults are the safest. */
  safest: Record<Side, string[]>;
  command(built: string, side: Side, words: string[]): string[];
  /** It writes only what it reads, so the producer's faults hit its output. */
  isPipeline?: boolean;
}

/** @platformatic/kafka needs a later Node than acklab does. */
const LATER_NODE = 'node@24';
const PROGRAM = { producer: 'producer', consumer: 'worker' };
const CLASS = { producer: 'Producer', consumer: 'Worker' };
const JDK = ['javac', 'mvn'];

const pom = (artifact: string): Client['pin'] => [
  'pom.xml',
  new RegExp(`${artifact}</artifactId>\\s*<version>([^<]+)`),
];

const withJars = (built: string): string[] => [
  ...java(built),
  ...['-cp', ['target/classes', 'target/dependency/*'].map((path) => join(built, path)).join(delimiter)],
];

const inPython = (folder: string): Omit<Client, 'safest'> => ({
  ...pythonRecipe(folder),
  language: 'Python',
  pin: ['requirements.txt', /==(\S+)/],
  command: (built, side, words) => [...python(built, `${PROGRAM[side]}.py`), ...words],
});

const inGo = (folder: string): Omit<Client, 'safest'> => ({
  folder,
  language: 'Go',
  needs: ['go'],
  pin: ['go.mod', /^require \S+ v(\S+)/m],
  build: [
    ['go', 'build', '-o', 'bin/producer', '.'],
    ['go', 'build', '-o', 'bin/worker', './worker'],
  ],
  command: (built, side, words) => [join(built, 'bin', PROGRAM[side]), ...words],
});

const CLIENTS = {
  Java: {
    folder: 'java',
    language: 'Java',
    needs: JDK,
    pin: pom('kafka-clients'),
    build: [
      [...MAVEN, 'dependency:copy-dependencies'],
      [
        'javac',
        '-proc:none',
        '-cp',
        'target/dependency/*',
        '-d',
        'target/classes',
        'Producer.java',
        'Worker.java',
      ],
    ],
    command: (built, side, words) => [...withJars(built), CLASS[side], ...words],
    safest: {
      producer: [],
      consumer: ['enable.auto.commit=false', 'auto.offset.reset=earliest', 'commitSync()'],
    },
  },
  'Spring Boot': {
    folder: 'spring-boot',
    language: 'Java',
    needs: JDK,
    pin: pom('spring-boot-starter-parent'),
    build: [[...MAVEN, 'package']],
    command: (built, side, words) => [
      ...[...java(built), '-jar', join(built, 'target/transfers.jar'), ...words],
      `--spring.profiles.active=${PROGRAM[side]}${words.includes('safest') ? ',safest' : ''}`,
    ],
    safest: { producer: [], consumer: ['ack-mode: record', 'auto-offset-reset: earliest'] },
  },
  'Kafka Streams': {
    folder: 'kafka-streams',
    language: 'Java',
    needs: JDK,
    pin: pom('kafka-streams'),
    build: [[...MAVEN, 'compile', 'dependency:copy-dependencies']],
    command: (built, _, words) => [...withJars(built), 'example.Worker', ...words],
    safest: {
      producer: ['processing.guarantee=exactly_once_v2'],
      consumer: ['processing.guarantee=exactly_once_v2'],
    },
    isPipeline: true,
  },
  librdkafka: {
    folder: 'librdkafka',
    language: 'C',
    needs: ['cc', 'librdkafka’s headers'],
    build: Object.values(PROGRAM).map((name) => ['cc', `${name}.c`, '-lrdkafka', '-o', name]),
    command: (built, side, words) => [join(built, PROGRAM[side]), ...words],
    safest: {
      producer: ['enable.idempotence=true'],
      consumer: ['enable.auto.commit=false', 'auto.offset.reset=earliest', 'rd_kafka_commit_message()'],
    },
  },
  'confluent-kafka': {
    ...inPython('confluent-kafka'),
    safest: {
      producer: ['enable.idempotence=True'],
      consumer: [
        'enable.auto.commit=False',
        'auto.offset.reset=earliest',
        'commit(message, asynchronous=False)',
      ],
    },
  },
  'kafka-python': {
    ...inPython('kafka-python'),
    safest: {
      producer: [],
      consumer: ['enable_auto_commit=False', 'auto_offset_reset="earliest"', 'consumer.commit()'],
    },
  },
  aiokafka: {
    ...inPython('aiokafka'),
    safest: {
      producer: ['enable_idempotence=True'],
      consumer: ['enable_auto_commit=False', 'auto_offset_reset="earliest"', 'consumer.commit()'],
    },
  },
  'franz-go': {
    ...inGo('franz-go'),
    safest: {
      producer: [],
      consumer: ['DisableAutoCommit()', 'BlockRebalanceOnPoll()', 'CommitRecords(ctx, record)'],
    },
  },
  Sarama: {
    ...inGo('sarama'),
    safest: {
      producer: [
        ...['Idempotent = true', 'RequiredAcks = sarama.WaitForAll', 'MaxOpenRequests = 1'],
        ...['Retry.Max = 60', 'Retry.Backoff = 500 * time.Millisecond'],
      ],
      consumer: ['AutoCommit.Enable = false', 'Initial = sarama.OffsetOldest', 'session.Commit()'],
    },
  },
  'kafka-go': {
    ...inGo('kafka-go'),
    safest: {
      producer: ['RequiredAcks: kafka.RequireAll', 'MaxAttempts: 60'],
      consumer: ['FetchMessage()', 'CommitMessages(ctx, message)'],
    },
  },
  KafkaJS: {
    folder: 'kafkajs',
    language: 'Node.js',
    needs: [],
    pin: ['../../package.json', /"kafkajs": "([^"]+)/],
    build: [],
    command: (built, side, words) => [process.execPath, join(built, `${PROGRAM[side]}.mjs`), ...words],
    safest: {
      producer: ['idempotent: true', 'maxInFlightRequests: 1'],
      consumer: ['autoCommitThreshold: 1', 'fromBeginning: true'],
    },
  },
  '@platformatic/kafka': {
    folder: 'platformatic',
    language: 'Node.js',
    needs: ['npm'],
    pin: ['package.json', /kafka": "([^"]+)/],
    build: [['npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts=false', LATER_NODE]],
    command: (built, side, words) => [
      ...[join(built, 'node_modules/.bin/node'), join(built, `${PROGRAM[side]}.mjs`)],
      ...words,
    ],
    safest: {
      producer: ['idempotent: true'],
      consumer: ['autocommit: false', "mode: 'committed'", "fallbackMode: 'earliest'", 'message.commit()'],
    },
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

export const clientNamed = (name: ClientName): Client => CLIENTS[name];

/** Gives the folder that its programs run from. */
export function buildClient(name: ClientName): string {
  const client = clientNamed(name);
  return client.build.length > 0 ? buildExample(client) : join('examples', client.folder);
}

export function commandOf(name: ClientName, side: Side, ...words: string[]): string[] {
  return clientNamed(name).command(buildClient(name), side, words);
}

/** It counts in a store, so it also writes a changelog. It feeds itself. */
export const streamsCounter = (): string[] => [
  ...withJars(buildClient('Kafka Streams')),
  'example.TransferCounter',
];

export function pinnedVersion(name: ClientName): string | undefined {
  const { folder, pin } = clientNamed(name);
  return pin?.[1].exec(readFileSync(join('examples', folder, pin[0]), 'utf8'))?.[1];
}
