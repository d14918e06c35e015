import { join } from 'node:path';
import spawn from 'cross-spawn';
import { ClusterError } from '../cluster';

const OLDEST_JAVA = 17;
const HOW_TO_INSTALL =
  'Install it (Debian and Ubuntu: apt install default-jre-headless; macOS: brew install openjdk; ' +
  'Windows: winget install Microsoft.OpenJDK.21) or set JAVA_HOME. The embedded cluster needs no Java.';

/** The command that starts a Java new enough for Kafka's brokers. */
export function findJava(): string {
  const home = process.env.JAVA_HOME;
  const java = home ? join(home, 'bin', 'java') : 'java';
  const { stderr } = spawn.sync(java, ['-version'], { encoding: 'utf8', windowsHide: true });
  // Java 8 calls itself 1.8.
  const version = /version "(?:1\.)?(\d+)/.exec(stderr ?? '')?.[1];
  if (Number(version) >= OLDEST_JAVA) return java;
  const where = home ? `in JAVA_HOME (${home})` : 'on the PATH';
  const found = version ? `the one ${where} is Java ${version}` : `there is none ${where}`;
  throw new ClusterError(
    `The local cluster needs Java ${OLDEST_JAVA} or later, and ${found}. ${HOW_TO_INSTALL}`,
  );
}
