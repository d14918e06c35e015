import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { JAVA } from '@/lib/core/clients/java';
import { PACKAGE_ROOT } from '@/server/package-root';
import { cached, cacheFolder } from '@/server/processes/cache';
import { findJava } from '@/server/processes/java';
import { type Jars, mavenJars, requireMaven } from '@/server/processes/maven';
import { MissingTool } from '@/server/processes/missing-tool';
import { runTool } from '@/server/processes/run-tool';
import type { Installer } from './installer';

export const JAVA_DRIVER: string = join(PACKAGE_ROOT, 'drivers/java/Driver.java');

export const JAVA_DRIVER_JARS: Jars = {
  name: `kafka-clients-${JAVA.version}`,
  title: `the Java client ${JAVA.version}`,
  megabytes: 22,
  artifacts: [
    `org.apache.kafka:kafka-clients:${JAVA.version}`,
    'org.slf4j:slf4j-nop:1.7.36',
    'org.json:json:20250517',
  ],
};

/** A small machine that starts soon: a room's runs have several at once, and each crash needs a new one. */
const MACHINE = [
  '-Xmx256m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:+ExitOnOutOfMemoryError',
  '-XX:-UsePerfData',
];

async function runJava(java: string, args: string[]): Promise<void> {
  const { succeeded, output } = await runTool(java, args);
  if (!succeeded)
    throw new MissingTool('java', `The Java client needs a whole JDK, to build its driver once.\n${output}`);
}

async function builtDriver(java: string, libraries: string): Promise<string> {
  const hash = createHash('sha256').update(await readFile(JAVA_DRIVER));
  const built = await cached(`java-driver-${hash.digest('hex').slice(0, 12)}`, async (folder) => {
    const classes = join(folder, 'classes');
    const compile = ['-source', '17', '-target', '17', '-cp', libraries, '-d', classes, JAVA_DRIVER];
    await runJava(java, ['-m', 'jdk.compiler/com.sun.tools.javac.Main', ...compile]);
    await runJava(java, [
      '-m',
      'jdk.jartool/sun.tools.jar.Main',
      'cf',
      join(folder, 'driver.jar'),
      '-C',
      classes,
      '.',
    ]);
  });
  return join(built, 'driver.jar');
}

/** An archive of the loaded classes halves each start. A machine that cannot write or use it starts without. */
async function classArchive(java: string, args: string[]): Promise<string> {
  const { output: release } = await runTool(java, ['-version']);
  const hash = createHash('sha256').update([release, ...args].join());
  const folder = await cached(`java-classes-${hash.digest('hex').slice(0, 12)}`, async (partial) => {
    await runTool(java, [`-XX:ArchiveClassesAtExit=${join(partial, 'classes.jsa')}`, ...args]);
  });
  return join(folder, 'classes.jsa');
}

export const javaInstaller: Installer = {
  check: async () => {
    findJava('The Java client');
    if (!existsSync(cacheFolder(JAVA_DRIVER_JARS.name))) await requireMaven(JAVA_DRIVER_JARS);
  },
  install: async (progress) => {
    const java = findJava('The Java client');
    const folder = await mavenJars(JAVA_DRIVER_JARS, progress);
    const jars = (await readdir(folder)).filter((file) => file.endsWith('.jar'));
    const libraries = jars.map((jar) => join(folder, jar)).join(delimiter);
    const args = [
      ...MACHINE,
      '-cp',
      [await builtDriver(java, libraries), libraries].join(delimiter),
      'Driver',
    ];
    const archive = `-XX:SharedArchiveFile=${await classArchive(java, args)}`;
    return { name: 'the Java client', program: java, args: [archive, ...args] };
  },
};
