import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** A folder in the user's cache, which `fill` fills the first time. */
export function cached(name: string, fill: (folder: string) => void): string {
  const folder = join(envPaths('acklab', { suffix: '' }).cache, 'referees', name);
  const done = join(folder, 'complete');
  if (existsSync(done)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  fill(folder);
  writeFileSync(done, '');
  return folder;
}

/** A folder with these artifacts, each as `group:name:version`, and all that they need except RocksDB. */
export function mavenJars(artifacts: string[]): string {
  return cached(artifacts.map((artifact) => artifact.split(':').slice(1).join('-')).join('+'), (folder) => {
    const dependencies = artifacts.map((artifact) => {
      const [group, name, version] = artifact.split(':');
      return `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>
        <exclusions><exclusion><groupId>org.rocksdb</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>`;
    });
    const pom = join(folder, 'pom.xml');
    writeFileSync(
      pom,
      `<project><modelVersion>4.0.0</modelVersion><groupId>acklab</groupId><artifactId>referee</artifactId>
        <version>1</version><dependencies>${dependencies.join('')}</dependencies></project>`,
    );
    const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${folder}`];
    execFileSync('mvn', ['--batch-mode', '--file', pom, ...goal], { maxBuffer: 2 ** 26, stdio: 'pipe' });
  });
}
