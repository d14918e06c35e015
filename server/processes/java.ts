import { join } from 'node:path';
import spawn from 'cross-spawn';
import { MissingTool } from './missing-tool';

const OLDEST_JAVA = 17;
const HOW_TO_INSTALL =
  'Install it (Debian and Ubuntu: apt install default-jdk-headless; macOS: brew install openjdk; ' +
  'Windows: winget install Microsoft.OpenJDK.21) or set JAVA_HOME. KafkaJS and the embedded cluster need no Java.';

/** The command that starts a Java new enough for Kafka. `user` says who needs it. */
export function findJava(user = 'The local cluster'): string {
  const home = process.env.JAVA_HOME;
  const java = home ? join(home, 'bin', 'java') : 'java';
  const { stderr } = spawn.sync(java, ['-version'], { encoding: 'utf8', windowsHide: true });
  // Java 8 calls itself 1.8.
  const version = /version "(?:1\.)?(\d+)/.exec(stderr ?? '')?.[1];
  if (Number(version) >= OLDEST_JAVA) return java;
  const where = home ? `in JAVA_HOME (${home})` : 'on the PATH';
  const found = version ? `the one ${where} is Java ${version}` : `there is none ${where}`;
  throw new MissingTool(
    'java',
    `${user} needs Java ${OLDEST_JAVA} or later, and ${found}. ${HOW_TO_INSTALL}`,
  );
}
