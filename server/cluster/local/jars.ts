import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Progress } from '@/server/processes/cache';
import { mavenJars } from '@/server/processes/maven';
import { ClusterError } from '../cluster';

const SERVER_JAR = /^kafka_2\.\d+-(\d+\.\d+\.\d+.*?)(?<!-sources|-javadoc|-test)\.jar$/;
const OLDEST_MAJOR = 4;

export interface KafkaJars {
  classPath: string;
  version: string;
}

/** Kafka from KAFKA_HOME, or else from the user's cache folder, which Maven fills the first time. */
export async function findJars(version: string, progress: Progress): Promise<KafkaJars> {
  if (process.env.KAFKA_HOME) return installedJars(process.env.KAFKA_HOME);
  const jars = {
    name: `kafka-${version}`,
    title: `Apache Kafka ${version}`,
    megabytes: 45,
    artifacts: [`org.apache.kafka:kafka_2.13:${version}`, 'org.slf4j:slf4j-simple:1.7.36'],
    otherwise: 'Or set KAFKA_HOME to an unpacked Apache Kafka.',
  };
  const libs = await mavenJars(jars, progress);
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
