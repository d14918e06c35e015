// The services in examples/trials, each with a bug and with its cure, and how the built command runs one.
import { execFileSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Verdict } from '@/lib/core/judge/types';
import { ANOMALIES, type Anomaly, type Harm, harmOf, listOn } from '@/lib/core/view/anomalies';
import { PACKAGE_ROOT } from '@/server/package-root';
import { Child } from '@/server/processes/child';
import { buildExample, java, MAVEN, python, pythonRecipe, type Recipe } from './example-builds';
import { startPostgres } from './postgres';

export const TWINS = ['bug', 'cured'] as const;
export type Twin = (typeof TWINS)[number];

interface Example {
  /** What a trial of the bug must find. */
  anomaly: Anomaly;
  /** Without one, it runs from examples/ as it is. */
  recipe?: Recipe;
  needsPostgres?: boolean;
  /** Its command is a JVM's, which then starts from an archive of its classes. */
  isJava?: boolean;
  flags(twin: Twin): string[];
  command(built: string, twin: Twin): string[];
}

const FOLDER = join('examples', 'trials');
const INPUT = ['--input', 'payments'];
const PYTHON = pythonRecipe('trials/python');

const script = (built: string, name: string, twin: Twin): string[] =>
  python(built, twin === 'bug' ? `${name}.py` : `${name}_cured.py`);

const sqlite = (file: string, query: string): string =>
  `sqlite3 -cmd ".timeout 5000" {dir}/${file} "${query}"`;

const pythonWorker = (name: string): Example => ({
  anomaly: 'ledger.lost',
  recipe: PYTHON,
  flags: () => [...INPUT, '--booked', sqlite('ledger.db', 'select id from bookings')],
  command: (built, twin) => [...script(built, name, twin), '{dir}'],
});

export const EXAMPLES = {
  'worker-pool': {
    anomaly: 'ledger.lost',
    flags: () => [...INPUT, '--booked', 'ls {dir}'],
    command: (_, twin) => {
      const worker = twin === 'bug' ? 'worker.mjs' : 'worker-cured.mjs';
      return [process.execPath, join(FOLDER, 'node', worker), '{dir}'];
    },
  },
  'offset-store': pythonWorker('offset_store'),
  'commit-first': pythonWorker('commit_first'),
  'unflushed-output': {
    anomaly: 'output.lost',
    recipe: PYTHON,
    flags: () => [...INPUT, '--output', 'receipts'],
    command: (built, twin) => script(built, 'receipts', twin),
  },
  'outbox-relay': {
    anomaly: 'log.lost',
    recipe: PYTHON,
    flags: () => [
      ...['--topic', 'payments', '--id-field', 'id', '--allow', 'duplicated'],
      ...['--before', `sqlite3 {dir}/shop.db < ${FOLDER}/python/outbox.sql`],
      ...['--accepted', sqlite('shop.db', 'select id from outbox')],
    ],
    command: (built, twin) => [...script(built, 'relay', twin), '{dir}'],
  },
  'spring-boot': {
    anomaly: 'ledger.duplicated',
    recipe: {
      folder: 'trials/spring-boot',
      needs: ['javac', 'mvn', 'psql', 'pg_config'],
      // Classes in jars within a jar cannot be archived.
      build: [
        [...MAVEN, 'package'],
        ['java', '-Djarmode=tools', '-jar', 'target/payments.jar', 'extract'],
      ],
    },
    needsPostgres: true,
    isJava: true,
    flags: (twin) => [
      ...INPUT,
      ...['--before', `psql -qf ${FOLDER}/spring-boot/${twin === 'bug' ? 'schema' : 'schema-cured'}.sql`],
      ...['--booked', 'psql -Atc "select id from bookings"'],
    ],
    command: (built, twin) => [
      ...java(built),
      ...['-Dspring.backgroundpreinitializer.ignore=true', '-jar', join(built, 'payments/payments.jar')],
      ...(twin === 'bug' ? [] : ['--spring.profiles.active=cured']),
    ],
  },
  'kafka-streams': {
    anomaly: 'output.duplicated',
    recipe: {
      folder: 'trials/kafka-streams',
      needs: ['javac', 'mvn'],
      build: [[...MAVEN, 'package', 'dependency:copy-dependencies']],
    },
    isJava: true,
    flags: () => [...INPUT, '--output', 'balances'],
    command: (built, twin) => {
      const classPath = ['target/balances.jar', 'target/dependency/*'].map((path) => join(built, path));
      const guarantee = twin === 'bug' ? 'at_least_once' : 'exactly_once_v2';
      return [...java(built), '-cp', classPath.join(delimiter), 'example.Balances', '{dir}', guarantee];
    },
  },
} satisfies Record<string, Example>;

export type ExampleName = keyof typeof EXAMPLES;

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
  seconds: number;
}

/** `words` are acklab's command and any further flags. */
async function runAcklab(example: Example, twin: Twin, words: string[], command: string[]): Promise<Ending> {
  const postgres = example.needsPostgres ? await startPostgres() : undefined;
  try {
    const args = [join(PACKAGE_ROOT, 'bin', 'acklab.js'), ...words, ...example.flags(twin), '--', ...command];
    const startedAt = performance.now();
    const child = new Child(process.execPath, args, { env: { ...process.env, ...postgres?.env } });
    const outputs = [child.process.stdout, child.process.stderr].map((stream) =>
      stream ? text(stream) : '',
    );
    const [{ status }, stdout = '', stderr = ''] = await Promise.all([child.exited, ...outputs]);
    return { status, stdout, stderr, seconds: (performance.now() - startedAt) / 1000 };
  } finally {
    await postgres?.close();
  }
}

const archiveIn = (built: string): string => join(built, 'classes.jsa');

function commandOf(example: Example, built: string, twin: Twin, jvmOptions: string[]): string[] {
  const command = example.command(built, twin);
  return example.isJava ? command.toSpliced(1, 0, '-XX:+UseSerialGC', ...jvmOptions) : command;
}

/** A trial starts its service dozens of times. One run without faults shows which classes that loads. */
async function archiveClasses(example: Example, built: string): Promise<void> {
  const list = join(built, 'classes.txt');
  const listing = commandOf(example, built, 'cured', [`-XX:DumpLoadedClassList=${list}`]);
  const { status, stderr } = await runAcklab(example, 'cured', ['proxy', '--port', '0'], listing);
  if (status !== 0) throw new Error(`A run without faults ended with status ${status}:\n${stderr}`);
  const draft = `${archiveIn(built)}.draft`;
  const dumping = ['-Xshare:dump', `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${draft}`];
  const [program = '', ...args] = commandOf(example, built, 'cured', dumping);
  execFileSync(program, args, { stdio: 'pipe', maxBuffer: 2 ** 26 });
  renameSync(draft, archiveIn(built));
}

export type ExampleRunner = (twin: Twin, ...words: string[]) => Promise<Ending>;

/** Builds what the user's cache lacks. The runner takes acklab's command, and any further flags. */
export async function prepareExample(name: ExampleName): Promise<ExampleRunner> {
  const example: Example = EXAMPLES[name];
  const built = example.recipe ? buildExample(example.recipe) : '';
  if (example.isJava && !existsSync(archiveIn(built))) await archiveClasses(example, built);
  const archived = [`-XX:SharedArchiveFile=${archiveIn(built)}`];
  return (twin, ...words) => runAcklab(example, twin, words, commandOf(example, built, twin, archived));
}

/** Each anomaly that `acklab trial --json` found, once. A finding names only its harm, and its verdict tells where. */
export function anomaliesIn({ stdout }: Pick<Ending, 'stdout'>): Anomaly[] {
  const { counterexamples = [] }: { counterexamples?: { anomaly: Harm; verdict: Verdict }[] } = JSON.parse(
    stdout || '{}',
  );
  return ANOMALIES.filter((list) =>
    counterexamples.some(({ anomaly, verdict }) => anomaly === harmOf(list) && listOn(verdict, list)?.length),
  );
}
