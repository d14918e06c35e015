import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../support/check-command';
import { CANARY } from '../support/configs';
import { BANK, writeTree } from '../support/repository';
import { scratchFolder } from '../support/scratch';

const PROD = 'payments/src/main/resources/application-prod.yml';
const treeOf = (files) => writeTree(scratchFolder(), files);
const guarantees = (clients) => clients.map(({ guarantee }) => guarantee);

async function within(folder, ...args) {
  const result = await check(...args);
  const [stdout, stderr] = [result.stdout, result.stderr].map((text) => text.replaceAll(`${folder}/`, ''));
  return { ...result, stdout, stderr };
}

async function servicesIn(folder, ...args) {
  const { stdout } = await within(folder, folder, '--json', ...args);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

test('one table has each service, the gravest first, and says what was not seen', async () => {
  const bank = treeOf(BANK);
  const { stdout, stderr, status } = await within(bank, bank);
  const rows = stdout
    .split('\n\n')[0]
    .split('\n')
    .map((line) => line.split(/ {3,}/));
  expect(rows).toEqual([
    ['Service', 'Producer', 'Topic', 'Consumer', 'File'],
    ['mailer', 'not seen', 'not seen', 'can-lose', 'mailer.py'],
    [
      'payments',
      'no-guarantee in profile prod',
      'not seen',
      'not seen',
      'src/main/resources/application.yml',
    ],
    ['', 'idempotent', 'src/main/resources/application.yml'],
    ['reports', 'unknown', 'not seen', 'not seen', 'Job.scala'],
    ['ledger', 'not seen', 'not seen', 'at-least-once', 'src/main/resources/application.yml'],
    ['audit', 'idempotent', 'min.insync.replicas=2', 'not seen', 'src/main/resources/application.properties'],
  ]);
  expect(stdout).toContain('2 services can lose a message');
  expect(stderr.trim().split('\n').toSorted()).toEqual([
    'Skipped README.md: documentation',
    'Skipped audit/src/test/resources/application.properties: a test',
    'Skipped dump.log: too large: over 1 MB',
    'Skipped logo.png: binary, or not saved as UTF-8',
    'Skipped mailer/node_modules/: other people’s libraries',
  ]);
  expect(status).toBe(0);
});

test('--json has one line for each service, with the fixes and without a secret', async () => {
  const services = await servicesIn(treeOf(BANK));
  expect(services.map(({ service, risk }) => `${service} ${risk}`)).toEqual([
    'mailer loses',
    'payments loses',
    'reports unknown',
    'ledger duplicates',
    'audit none',
  ]);
  const [, payments] = services;
  expect(payments.files).toHaveLength(3);
  expect(guarantees(payments.producers)).toEqual(['idempotent']);
  expect(payments.otherProfiles.producers).toMatchObject([
    { profile: 'prod', guarantee: 'no-guarantee', fix: { files: [PROD] } },
  ]);
  expect(JSON.stringify(services)).not.toContain(CANARY);
});

test('a requirement holds for every profile, unless one is chosen', async () => {
  const bank = treeOf(BANK);
  const required = [bank, '--exclude', 'reports', '--require', 'idempotent'];
  const all = await within(bank, ...required);
  expect(all.status).toBe(1);
  expect(all.stderr).toContain(
    `${PROD}: With the profile prod: the producer is no-guarantee, not idempotent`,
  );
  expect((await check(...required, '--profile', 'dev')).status).toBe(0);
  expect((await check(...required, '--profile', 'prod')).status).toBe(1);
  expect((await check(...required, '--profile', 'prdo')).error.message).toContain(
    'No file names the profile “prdo”',
  );
});

test.each([
  ['ledger', 'at-least-once', 0, ''],
  ['ledger', 'transactional', 1, 'the consumer is at-least-once, not transactional'],
  ['mailer/mailer.py', 'at-least-once', 1, 'the consumer is can-lose, not at-least-once'],
  ['mailer', 'can-lose', 0, ''],
  ['audit', 'can-lose', 1, 'there is no consumer that could be can-lose'],
  ['web', 'at-least-once', 1, 'there is no consumer'],
])('%s with --require-consumer %s exits with %i', async (path, required, status, reason) => {
  const result = await check(join(treeOf(BANK), path), '--require-consumer', required);
  expect(result.status).toBe(status);
  expect(result.stderr).toContain(reason);
});

test.each([
  [1, 'loses'],
  [2, 'unknown'],
  [3, 'none'],
])('min.insync.replicas=3 with %i replicas has the risk %s', async (replicas, risk) => {
  const folder = treeOf({ 'good.properties': 'bootstrap.servers=a:1\nacks=all\n' });
  const topic = ['--min-insync-replicas', '3', '--replication-factor', String(replicas)];
  expect(await servicesIn(folder, ...topic)).toMatchObject([{ risk }]);
});

test('a file that is too large to read meets no requirement, unless its name rules a client out', async () => {
  const large = '# rendered\n'.repeat(200_000);
  const folder = treeOf({
    'good.properties': 'bootstrap.servers=a:1\nacks=all\n',
    'release.yaml': `${large}spring.kafka.producer.acks: 0\n`,
    'yarn.lock': large,
  });
  const { status, stderr } = await within(folder, folder, '--require', 'idempotent');
  expect([status, stderr.match(/^\S+(?=: not read)/gm)]).toEqual([1, ['release.yaml']]);
  expect((await check(folder, '--require', 'idempotent', '--exclude', 'release.yaml')).status).toBe(0);
});

test('a file that names Kafka and cannot be read is listed, and meets no requirement', async () => {
  const folder = treeOf({
    'good.properties': 'bootstrap.servers=a:1\nacks=all\n',
    'bad.yml': 'kafka:\n  acks: [1\n',
    'other.yml': 'a:\n  b: [1\n',
  });
  const listed = await servicesIn(folder);
  expect(listed).toMatchObject([
    { service: 'bad.yml', risk: 'unknown', unread: [{ path: 'bad.yml' }] },
    { service: 'good.properties' },
  ]);
  expect((await check(folder)).status).toBe(0);
  expect((await check(folder, '--require', 'idempotent')).status).toBe(1);
  expect((await check(join(folder, 'bad.yml'), join(folder, 'good.properties'))).status).toBe(2);
});

test('settings that were saved as UTF-16 are not passed over', async () => {
  const wide = Buffer.from('\uFEFFacks=0\r\n', 'utf16le');
  const folder = treeOf({ 'good.properties': 'acks=all\n', 'wide.properties': wide });
  const { stderr, status } = await within(folder, folder, '--require', 'idempotent');
  expect(stderr).toContain('wide.properties: This is a binary file, or text that is not saved as UTF-8.');
  expect(status).toBe(1);
});

test('a path that does not exist is bad input, and the others are still checked, each once', async () => {
  const bank = treeOf(BANK);
  const { stdout, status } = await within(
    bank,
    join(bank, 'nowhere'),
    join(bank, 'mailer'),
    join(bank, 'mailer/mailer.py'),
    '--json',
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { file: 'nowhere', error: 'nowhere: there is no such file' },
    { service: 'mailer', consumers: [{ guarantee: 'can-lose' }] },
  ]);
  expect(status).toBe(2);
});

test('code that builds a client of its own is not taken for the framework’s', async () => {
  const own =
    'import org.springframework.kafka.core.*;\nclass Own {\n  KafkaTemplate<A, B> fast(Map<String, Object> given) {\n    return new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(given));\n  }\n}\n';
  const services = await servicesIn(treeOf({ ...BANK, 'audit/src/main/java/Own.java': own }));
  const audit = services.find(({ service }) => service === 'audit');
  expect(guarantees(audit.producers).toSorted()).toEqual(['idempotent', 'unknown']);
});

const SENDER = BANK['audit/src/main/java/Trail.java'];
const FACTORY = `import org.springframework.kafka.core.DefaultKafkaProducerFactory;
class Beans {
  ProducerFactory<String, String> factory() {
    return new DefaultKafkaProducerFactory<>(Map.of("bootstrap.servers", "a:1", "acks", "1"));
  }
}
`;

test.each([
  ['Spring Boot’s defaults, where no key names a producer', {}, ['idempotent']],
  ['the factory that the service builds in their place', { 'Beans.java': FACTORY }, ['no-guarantee']],
])('a KafkaTemplate has %s', async (_, more, producers) => {
  const files = {
    'pom.xml': '',
    'application.yml': 'spring.kafka.consumer.group-id: a\n',
    'Trail.java': SENDER,
    ...more,
  };
  const [service] = await servicesIn(treeOf(files));
  expect([guarantees(service.producers), guarantees(service.consumers)]).toEqual([
    producers,
    ['at-least-once'],
  ]);
});

test('a file of another kind is named and not judged, unless it is asked for', async () => {
  const folder = treeOf({ Makefile: 'acks=0\nbootstrap.servers=a:1\n', 'a.conf': 'acks=1\n' });
  expect((await servicesIn(folder)).map(({ service }) => service)).toEqual(['a.conf']);
  expect((await within(folder, folder)).stderr).toContain('Skipped Makefile: by its name');
  expect(await servicesIn(folder, join(folder, 'Makefile'))).toHaveLength(2);
});

test('a folder of profiles alone gives each its own answer', async () => {
  const folder = treeOf({
    'application-a.yml': 'spring.kafka.producer.acks: all\n',
    'application-b.yml': 'spring.kafka.producer.retries: 0\n',
  });
  const [{ producers, otherProfiles }] = await servicesIn(folder);
  expect([guarantees(producers), guarantees(otherProfiles.producers)]).toEqual([
    ['idempotent'],
    ['at-most-once'],
  ]);
});

test('--write mends every service, and the written files are judged', async () => {
  const bank = treeOf(BANK);
  const { stderr, status } = await within(
    bank,
    bank,
    '--exclude',
    'reports',
    '--write',
    '--require',
    'idempotent',
  );
  expect(stderr).toContain(`Wrote ${PROD}`);
  expect(readFileSync(join(bank, PROD), 'utf8')).toContain('acks: all');
  expect(readFileSync(join(bank, 'README.md'), 'utf8')).toBe(BANK['README.md']);
  expect(status).toBe(0);
});

test.each(['', '/more', '/kinds', '/clients', '/whole'])(
  'each sample in configs%s gives in a folder what it gives alone',
  async (part) => {
    const samples = `tests/fixtures/configs${part}`;
    const entries = readdirSync(samples, { withFileTypes: true }).filter(
      (entry) => entry.isFile() && entry.name !== 'expected.json',
    );
    const folder = treeOf(
      Object.fromEntries(entries.map(({ name }) => [`${name}/${name}`, readFileSync(join(samples, name))])),
    );
    const answer = ({ producers = [], consumers = [] } = {}) => [
      guarantees(producers),
      guarantees(consumers),
    ];
    const services = await servicesIn(folder);
    for (const { name } of entries) {
      const alone = JSON.parse((await check(join(samples, name), '--json')).stdout);
      expect(answer(services.find(({ service }) => service === `${name}/${name}`)), name).toEqual(
        answer(alone),
      );
    }
  },
);
