import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { CLIENT_RULES } from '@/lib/features/config/clients';
import { findJars } from '@/server/cluster/local/jars';
import { findJava } from '@/server/processes/java';
import { describeWith, KAFKA_NEEDS } from '../support/needs';

/** Every file that takes one value of each key, or leaves the key out. */
function combinations(values: Record<string, string[]>): string[] {
  return Object.entries(values).reduce(
    (files, [key, choices]) =>
      files.flatMap((file) => [file, ...choices.map((value) => `${file};${key}=${value}`)]),
    ['bootstrap.servers=127.0.0.1:1'],
  );
}

const FILES = [
  ...combinations({
    acks: ['0', '1', 'all', '-1'],
    retries: ['0', '1', '2147483647'],
    'enable.idempotence': ['true', 'false'],
    'max.in.flight.requests.per.connection': ['1', '5', '6'],
    'transactional.id': ['transfers'],
  }),
  ...combinations({
    'delivery.timeout.ms': ['0', '30000', '30005', '120000'],
    'request.timeout.ms': ['1000', '120000'],
    'linger.ms': ['0', '100'],
  }),
  ...Object.entries({
    acks: ['ALL', '"all"', 'all  ', 'all # why', '2', ''],
    retries: ['-1', '+3', '2147483648', '1.5', '20_000', ''],
    'enable.idempotence': ['TRUE', 'False', 'yes', '1', ''],
    'max.in.flight.requests.per.connection': ['0'],
    'transactional.id': ['', 'null'],
  }).flatMap(([key, values]) => combinations({ [key]: values }).slice(1)),
];

describeWith([...KAFKA_NEEDS, 'javac'], 'the rules of the Java producer', () => {
  test('agree with kafka-clients on every combination', async () => {
    const { classPath, version } = await findJars(CLIENT_RULES.java.version, console.warn);
    const java = spawnSync(findJava(), ['-cp', classPath, 'tests/kafka/ProducerRules.java'], {
      input: FILES.join('\n'),
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
    expect(java.status, java.stderr).toBe(0);
    const real = java.stdout.match(/(?<=^> ).*/gm);
    const ours = FILES.map((file) => {
      const [{ guarantee, effective }] = checkConfig(file.replaceAll(';', '\n'), {
        clientVersion: version,
      }).producers;
      if (!effective) return guarantee;
      const { acks, idempotent, transactional, retries, inFlight, deliveryTimeoutMs } = effective;
      return [acks, idempotent, transactional, retries, inFlight, deliveryTimeoutMs].join(' ');
    });
    const labelled = (answers) => answers.map((answer, index) => `${FILES[index]} gives ${answer}`);
    expect(labelled(ours)).toEqual(labelled(real));
    console.info(`${FILES.length} files agree with kafka-clients ${version}.`);
  });
});
