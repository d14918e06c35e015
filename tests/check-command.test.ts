import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '@/server/cli/input-error';
import { check } from './support/check-command';
import { CANARY, CONFIGS, configNamed } from './support/configs';
import { scratchFile } from './support/scratch';

const json = async (...args) => JSON.parse((await check(...args, '--json')).stdout);

/** The path of the first; the others lie beside it. */
function filesOf(files) {
  const [[name, text], ...others] = Object.entries(files);
  const path = scratchFile(name, text);
  for (const [other, content] of others) writeFileSync(join(dirname(path), other), content);
  return path;
}

const WITH_PROD = {
  'application.yml': 'spring.kafka.producer.acks: all\n',
  'application-prod.yml': '# fast\nspring.kafka.producer.acks: 1\n',
};

test.each(CONFIGS)(
  '$file is judged as labelled, and its secret is not printed',
  async ({ path, args, producers }) => {
    const result = await json(path, ...args);
    expect(result).toMatchObject({ version: 1, producers });
    const text = await check(path, ...args);
    expect(text.stdout).toContain(producers[0]?.guarantee ?? 'producer');
    expect(JSON.stringify(result) + text.stdout).not.toContain(CANARY);
    expect(text.status).toBe(0);
  },
);

test.each([
  ['01', 'idempotent', 0],
  ['06', 'idempotent', 0],
  ['16', 'idempotent', 1],
  ['16', 'at-most-once', 1],
  ['20', 'at-least-once', 1],
  ['03', 'no-guarantee', 1],
  ['08', 'idempotent', 1],
  ['24', 'idempotent', 1],
])('file %s with --require %s exits with %i', async (name, required, status) => {
  expect((await check(configNamed(name).path, '--require', required)).status).toBe(status);
});

test('flags fill a placeholder, and change the client and the topic', async () => {
  const flags = [
    '--json',
    '--set',
    'STOCK_ACKS=all',
    '--client-version',
    '3.1.0',
    '--min-insync-replicas',
    '2',
  ];
  const [producer] = JSON.parse((await check(configNamed('08').path, ...flags)).stdout).producers;
  expect(producer).toMatchObject({ guarantee: 'at-least-once', topic: { minInsyncReplicas: [2] } });
});

test('a profile’s file beside the given one counts, and its lines are named with it', async () => {
  const path = filesOf(WITH_PROD);
  expect((await check(path, '--require', 'idempotent')).status).toBe(0);
  const { status, stdout } = await check(path, '--profile', 'prod', '--require', 'idempotent');
  expect(status).toBe(1);
  expect(stdout).toMatch(/acks +1 +written, application-prod.yml, line 2/);
  const [{ settings, fix }] = (await json(path, '--profile', 'prod')).producers;
  expect(settings[0]).toMatchObject({ name: 'acks', file: 'application-prod.yml', line: 2 });
  expect(fix.files).toEqual([join(dirname(path), 'application-prod.yml')]);
});

test('a profile that nothing names is bad input', async () => {
  const { error } = await check(filesOf(WITH_PROD), '--profile', 'prdo', '--require', 'idempotent');
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/prdo.*only prod/);
});

test('one replica does not meet a requirement that nothing is lost', async () => {
  const { status, stderr } = await check(
    configNamed('01').path,
    '--replication-factor',
    '1',
    '--require',
    'idempotent',
  );
  expect(status).toBe(1);
  expect(stderr).toContain('one lost disk');
});

test('each release of a framework gets its answer, and meets nothing until one is chosen', async () => {
  const { path } = configNamed('25');
  const open = await check(path, '--require', 'no-guarantee');
  expect(open.status).toBe(1);
  expect(open.stdout).toMatch(/Before 5.0.2: No guarantee\s+From 5.0.2: Idempotent.*acklab proxy/s);
  expect((await json(path)).producers[0].undecided).toMatchObject([
    { message: expect.stringContaining('release') },
  ]);
  expect((await check(path, '--framework-version', '5.0.2', '--require', 'idempotent')).status).toBe(0);
  expect((await check(path, '--framework-version', '5.0.1', '--require', 'idempotent')).status).toBe(1);
});

test('a cloud platform’s document applies once the platform is named', async () => {
  const path = scratchFile(
    'a.yml',
    'spring.kafka.producer.acks: 1\n---\nspring.config.activate.on-cloud-platform: kubernetes\nspring.kafka.producer.acks: all\n',
  );
  expect(await check(path, '--require', 'idempotent')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('kubernetes; choose with --cloud-platform'),
  });
  expect((await check(path, '--cloud-platform', 'kubernetes', '--require', 'idempotent')).status).toBe(0);
});

test('a consumer is judged', async () => {
  const { path } = configNamed('24');
  expect((await json(path)).consumers).toMatchObject([{ guarantee: 'at-least-once', undecided: [] }]);
  expect((await check(path)).stdout).toMatch(/at-least-once.*isolation.level +read_committed/s);
});

test('a fix says what else it changes', async () => {
  const path = filesOf({
    'application.yml': 'spring.kafka.producer.acks: 1\n',
    'application-prod.yml': 'a: b\n',
  });
  const [{ message }] = (await json(path)).producers[0].fix.sideEffects;
  expect(message).toContain('prod');
  expect((await check(path)).stdout).toContain(message);
});

test.each([
  ['CRLF and a byte order mark', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ['lone carriage returns', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
])('--write changes only the fixed lines of a file with %s, and keeps its mode', async (_, saved) => {
  const text = (settings) => `# Zähler\nssl.key.password=größer\n${settings}\nlinger.ms=5`;
  const path = scratchFile('producer.properties', saved(text('acks=1\nenable.idempotence=false')));
  chmodSync(path, 0o640);
  const { stdout, status } = await check(path, '--write', '--require', 'idempotent');
  expect(readFileSync(path)).toEqual(saved(text('acks=all\nenable.idempotence=true')));
  expect(statSync(path).mode & 0o777).toBe(0o640);
  expect(readdirSync(dirname(path))).toEqual(['producer.properties']);
  expect(stdout).toContain(`Wrote ${path}\n  the producer: no-guarantee, now idempotent`);
  expect(status).toBe(0);
});

test('--write fixes every producer that falls short, through a link', async () => {
  const path = scratchFile(
    'a.properties',
    ['a.acks=0', 'b.acks=1', 'c.acks=all'].map((line) => `mp.messaging.outgoing.${line}\n`).join(''),
  );
  const link = join(dirname(path), 'link.properties');
  symlinkSync(path, link);
  const guarantees = ['idempotent', 'idempotent', 'idempotent'];
  expect((await json(link, '--write', '--require', 'idempotent')).written).toEqual({
    files: [link],
    guarantees,
  });
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect((await json(path)).producers.map(({ guarantee }) => guarantee)).toEqual(guarantees);
  expect((await check(path, '--write', '--require', 'idempotent')).stdout).toContain('Nothing was written');
});

test('--write adds a transactional id only where that is required, since it needs code', async () => {
  const path = scratchFile('a.properties', 'acks=all\nenable.idempotence=true\n');
  expect((await json(path, '--write')).written).toEqual({ files: [], guarantees: ['idempotent'] });
  expect((await json(path, '--write', '--require', 'transactional')).written.guarantees).toEqual([
    'transactional',
  ]);
});

test('--write changes the profile’s file alone, and never a log', async () => {
  const path = filesOf(WITH_PROD);
  await check(path, '--profile', 'prod', '--write');
  expect(readFileSync(path, 'utf8')).toBe(WITH_PROD['application.yml']);
  expect((await check(path, '--profile', 'prod', '--require', 'idempotent')).status).toBe(0);
  const { text } = configNamed('old-client-log');
  const log = scratchFile('start.log', text);
  expect((await json(log, '--write')).written.files).toEqual([]);
  expect(readFileSync(log, 'utf8')).toBe(text);
});

test('a handler that does not wait fails the requirement, though its consumer is made in another file', async () => {
  const { status, stdout } = await check('examples/trials/node', '--require-consumer', 'at-least-once');
  expect(status).toBe(1);
  expect(stdout).toMatch(/worker\.mjs .* unknown/);
  expect(stdout).not.toContain('worker-cured.mjs');
});

test('a binary file is bad input', async () => {
  const { error, stdout } = await check('docs/images/lab.png', '--json');
  expect(error).toBeInstanceOf(InputError);
  expect(JSON.parse(stdout).error).toContain('binary file');
});

test('--write fixes a consumer, but not where that needs code, unless the guarantee is required', async () => {
  const quarkus = filesOf({
    'application.properties': 'mp.messaging.incoming.pay.enable.auto.commit=true\n',
  });
  expect((await check(quarkus, '--write')).stdout).toContain('pay: can-lose, now at-least-once');
  expect(readFileSync(quarkus, 'utf8')).toContain('enable.auto.commit=false');

  const text = 'group.id=ledger\nfetch.wait.max.ms=100\n';
  const path = filesOf({ 'consumer.properties': text });
  expect((await json(path)).consumers).toMatchObject([
    {
      guarantee: 'can-lose',
      fix: {
        guarantee: 'at-least-once',
        needsCode: true,
        diff: expect.stringContaining('+enable.auto.offset.store=false'),
      },
    },
  ]);
  expect((await check(path, '--write')).stdout).toMatch(/needs code too.*Nothing was written/s);
  expect(readFileSync(path, 'utf8')).toBe(text);
  expect((await check(path, '--write', '--require-consumer', 'at-least-once')).status).toBe(0);
  expect(readFileSync(path, 'utf8')).toContain('enable.auto.offset.store=false');
});
