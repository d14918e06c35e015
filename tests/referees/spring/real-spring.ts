import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { findJava } from '@/server/processes/java';
import { mavenJars } from '../fetched';
import type { Case } from './drawn-case';

const CLASSES = { boot: 'Referee$Boot', cloudStream: 'CloudStream', streamsBinder: 'StreamsBinder' };

/** For each client, its settings as `name=value`, or `refused` and why. */
export type Answers = Record<string, string>;

function runOf({ files, profile, cloudPlatform, variables }: Case, folder: string) {
  mkdirSync(folder);
  for (const { name, text } of files) writeFileSync(join(folder, name), text);
  const dotEnv = files.find(({ name }) => name === '.env')?.text.matchAll(/^(\w+)=(.*)$/gm) ?? [];
  return {
    folder,
    variables: {
      ...variables,
      ...Object.fromEntries(Array.from(dotEnv, ([, name, value]) => [name, value])),
    },
    flags: [
      '--spring.kafka.bootstrap-servers=127.0.0.1:1',
      '--spring.main.lazy-initialization=true',
      ...(profile ? [`--spring.profiles.active=${profile}`] : []),
      ...(cloudPlatform ? [`--spring.main.cloud-platform=${cloudPlatform}`] : []),
    ],
  };
}

/** Starts every case in one JVM, with these Maven artifacts on its class path. */
export function askSpring(artifacts: string[], kind: keyof typeof CLASSES, cases: Case[]): Answers[] {
  const work = mkdtempSync(join(tmpdir(), 'acklab-spring-'));
  try {
    const classPath = [work, join(mavenJars(artifacts), '*')].join(delimiter);
    const sources = new Set(['Referee', CLASSES[kind].replace(/\$.*/, '')]);
    const paths = [...sources].map((name) => resolve('tests/referees/spring', `${name}.java`));
    execFileSync('javac', ['-nowarn', '-proc:none', '-d', work, '-cp', classPath, ...paths], {
      stdio: 'pipe',
    });
    const runs = cases.map((each, index) => ({
      kind: CLASSES[kind],
      ...runOf(each, join(work, `${index}`)),
    }));
    const options = [
      '-XX:TieredStopAtLevel=1',
      '-XX:+UseSerialGC',
      '-Dorg.springframework.boot.logging.LoggingSystem=none',
    ];
    const output = execFileSync(findJava(), [...options, '-cp', classPath, 'Referee'], {
      input: runs.map((run) => JSON.stringify(run)).join('\n'),
      // Spring would take this machine's variables for settings, and for a cloud platform.
      env: { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
      cwd: work,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      stdio: 'pipe',
    });
    return output
      .trimEnd()
      .split('\n')
      .map((line) =>
        Object.fromEntries(
          Array.from(line.matchAll(/([^\t]+)\t([^\t]+)/g), ([, name, text]) => [name, text]),
        ),
      );
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
