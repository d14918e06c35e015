import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { JAVA } from '@/lib/core/clients/java';
import { CONFLUENT_KAFKA_VERSION as CONFLUENT_KAFKA } from '@/lib/core/clients/librdkafka';
import { findJava } from '@/server/processes/java';
import { cached, mavenJars } from './fetched';

export const KAFKA_VERSION = JAVA.version;
const OUTPUT = { encoding: 'utf8', maxBuffer: 2 ** 26, stdio: 'pipe' } as const;

/** Runs a Java source file with Kafka's client and Streams jars. */
export function runWithKafka(file: string, input = ''): string {
  const jars = mavenJars([`org.apache.kafka:kafka-streams:${KAFKA_VERSION}`]);
  return execFileSync(findJava(), ['-cp', join(jars, '*'), file], { ...OUTPUT, input });
}

/** Runs tests/referees/librdkafka.py with a current librdkafka. */
export function runWithLibrdkafka(command: 'properties' | 'start' | 'consume', input = ''): string {
  const environment = cached(`confluent-kafka-${CONFLUENT_KAFKA}`, (folder) => {
    execFileSync('python3', ['-m', 'venv', folder], OUTPUT);
    const wanted = `confluent-kafka==${CONFLUENT_KAFKA}`;
    execFileSync(join(folder, 'bin/pip'), ['install', '--only-binary', ':all:', wanted], OUTPUT);
  });
  const python = join(environment, 'bin/python');
  return execFileSync(python, ['tests/referees/librdkafka.py', command], { ...OUTPUT, input });
}
