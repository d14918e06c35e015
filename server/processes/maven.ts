import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NotJudgedError } from '@/lib/core/judge/not-judged';
import { cached, cacheFolder, type Progress } from './cache';
import { MissingTool } from './missing-tool';
import { runTool } from './run-tool';

const PROGRESS_EVERY_MS = 5000;

export interface Jars {
  /** Of their folder in the cache. */
  name: string;
  /** For people: what they are, and how large. */
  title: string;
  megabytes: number;
  /** Each as `group:name:version`. */
  artifacts: string[];
  /** What else the user can do, if Maven is missing or fails. */
  otherwise?: string;
}

function pom(artifacts: string[]): string {
  const dependencies = artifacts.map((artifact) => {
    const [group, name, version] = artifact.split(':');
    return `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion><groupId>acklab</groupId><artifactId>jars</artifactId><version>1</version>
  <dependencies>${dependencies.join('')}</dependencies>
</project>`;
}

export async function requireMaven({ title, otherwise = '' }: Jars): Promise<void> {
  if ((await runTool('mvn', ['--version'])).started) return;
  throw new MissingTool(
    'maven',
    `acklab needs Maven to fetch ${title} once, and there is no mvn on the PATH. Install it (Debian and Ubuntu: ` +
      `apt install maven; macOS: brew install maven; Windows: scoop install maven). ${otherwise}`.trim(),
  );
}

/** The folder in the user's cache with these jars and all that they need. Maven fills it the first time. */
export function mavenJars(jars: Jars, progress: Progress): Promise<string> {
  const { name, title, megabytes, artifacts, otherwise = '' } = jars;
  return cached(name, async (folder) => {
    await requireMaven(jars);
    progress(
      `Fetching ${title} with Maven into ${cacheFolder(name)} (about ${megabytes} MB, only this once)`,
    );
    const pomFile = join(folder, 'pom.xml');
    await writeFile(pomFile, pom(artifacts));
    let files = 0;
    const ticker = setInterval(
      () => progress(`Maven has downloaded ${files} files so far`),
      PROGRESS_EVERY_MS,
    );
    const args = [
      '--batch-mode',
      '--file',
      pomFile,
      'dependency:copy-dependencies',
      `-DoutputDirectory=${folder}`,
    ];
    const { succeeded, output } = await runTool('mvn', args, (log) => {
      files = log.match(/Downloaded from/g)?.length ?? 0;
    });
    clearInterval(ticker);
    if (succeeded) return;
    const reason = /^\[ERROR\] (.+)/m.exec(output)?.[1] ?? output.slice(-1000);
    throw new NotJudgedError(`${`Maven could not fetch ${title}. ${otherwise}`.trim()}\n${reason}`);
  });
}
