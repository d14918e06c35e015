import { existsSync, readdirSync } from 'node:fs';
import { cp, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import envPaths from 'env-paths';
import { ClusterError } from '../cluster';
import { removeFolder, type Workspace } from './workspace';

const SERVER_JAR = /^kafka_2\.\d+-(\d+\.\d+\.\d+.*?)(?<!-sources|-javadoc|-test)\.jar$/;
const OLDEST_MAJOR = 4;
const PROGRESS_EVERY_MS = 5000;

export interface KafkaJars {
  classPath: string;
  version: string;
}

type Progress = (line: string) => void;

/** Kafka from KAFKA_HOME, or else from the user's cache folder, which Maven fills the first time. */
export async function findJars(
  version: string,
  workspace: Workspace,
  progress: Progress,
): Promise<KafkaJars> {
  if (process.env.KAFKA_HOME) return installedJars(process.env.KAFKA_HOME);
  const libs = join(envPaths('acklab', { suffix: '' }).cache, `kafka-${version}`);
  if (versionIn(libs) !== version) await fetchJars(version, libs, workspace, progress);
  return { classPath: join(libs, '*'), version };
}

function versionIn(libs: string): string | undefined {
  if (!existsSync(libs)) return undefined;
  return readdirSync(libs)
    .map((file) => SERVER_JAR.exec(file)?.[1])
    .find(Boolean);
}

function installedJars(home: string): KafkaJars {
  const libs = join(home, 'libs');
  const version = versionIn(libs);
  const otherwise = 'or unset KAFKA_HOME, and acklab fetches Kafka with Maven.';
  if (!version) {
    throw new ClusterError(
      `KAFKA_HOME is ${home}, but ${libs} holds no Kafka. Point it at an unpacked Apache Kafka, ${otherwise}`,
    );
  }
  if (Number.parseInt(version, 10) < OLDEST_MAJOR) {
    throw new ClusterError(
      `KAFKA_HOME holds Kafka ${version}. Point it at Kafka ${OLDEST_MAJOR}.0 or later, ${otherwise}`,
    );
  }
  return { classPath: join(libs, '*'), version };
}

function pom(version: string): string {
  const dependency = (group: string, artifact: string, at: string): string =>
    `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${at}</version></dependency>`;
  return `<project>
  <modelVersion>4.0.0</modelVersion><groupId>acklab</groupId><artifactId>kafka</artifactId><version>1</version>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', version)}
    ${dependency('org.slf4j', 'slf4j-simple', '1.7.36')}
  </dependencies>
</project>`;
}

async function fetchJars(
  version: string,
  libs: string,
  workspace: Workspace,
  progress: Progress,
): Promise<void> {
  if (spawn.sync('mvn', ['--version'], { windowsHide: true }).error) {
    throw new ClusterError(
      `The local cluster needs Maven to fetch Apache Kafka ${version} once, and there is no mvn on the PATH. ` +
        'Install it (Debian and Ubuntu: apt install maven; macOS: brew install maven; Windows: scoop install maven), ' +
        'or set KAFKA_HOME to an unpacked Apache Kafka.',
    );
  }
  progress(`Fetching Apache Kafka ${version} with Maven into ${libs} (about 45 MB, only this once)`);
  const [pomFile, fetched] = [workspace.path('pom.xml'), workspace.path('libs')];
  await writeFile(pomFile, pom(version));
  const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${fetched}`];
  const maven = workspace.spawn('maven', 'mvn', ['--batch-mode', '--file', pomFile, ...goal]);
  const ticker = setInterval(() => {
    const files = workspace.log('maven').match(/Downloaded from/g)?.length ?? 0;
    progress(`Maven has downloaded ${files} files so far`);
  }, PROGRESS_EVERY_MS);
  const { status } = await maven.exited;
  clearInterval(ticker);
  if (status !== 0) {
    const reason = /^\[ERROR\] (.+)/m.exec(workspace.log('maven'))?.[1] ?? workspace.logTail('maven');
    throw new ClusterError(
      `Maven could not fetch Apache Kafka ${version}. Without a network, set KAFKA_HOME to an unpacked Kafka.\n${reason}`,
    );
  }
  await publish(fetched, libs, version);
}

/** The cache holds all of the jars or none, also when two acklabs fill it at once. */
async function publish(fetched: string, libs: string, version: string): Promise<void> {
  const partial = `${libs}.${process.pid}.part`;
  try {
    await cp(fetched, partial, { recursive: true });
    if (versionIn(libs) === version) return;
    removeFolder(libs);
    await rename(partial, libs);
  } catch (error) {
    if (versionIn(libs) === version) return;
    throw new ClusterError(`Kafka's jars could not be stored in ${libs}: ${(error as Error).message}`);
  } finally {
    if (existsSync(partial)) removeFolder(partial);
  }
}
