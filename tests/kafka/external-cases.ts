import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import jks from 'jks-js';
import kafkajs from 'kafkajs';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { chooseCluster } from '@/server/cli/cluster-options';
import { runScenario } from '@/server/run/run';
import { acklab, launch } from '../support/cli';
import { shipped } from '../support/shipped';
import { STORE_PASSWORD } from './certificates';
import { PASSWORD, userWithout } from './secured-kafka';
import { expectSameAsEmbedded, sessionRequest } from './support';

const EVERYTHING = { consumer: true, transactions: true, output: true };

/** One for each thing that a run asks of a cluster. The local cluster runs them all. */
const HANDFUL = ['retry-lose-ack', 'transaction-crash-producer', 'consumer-output-transaction'];

export function testExternalCluster(kafka) {
  let files = 0;
  let namesBefore = [];
  beforeEach(async () => {
    // Opening a run brings back any broker that another test has left down.
    await (await kafka.local.open(sessionRequest({ brokerFaults: true }))).close();
    namesBefore = await allNames();
  });

  const pathOf = (name) => join(kafka.folder, name).replaceAll('\\', '/');
  const read = (name) => readFileSync(pathOf(name));
  const inline = (pem) => String(pem).trim().replace(/\r?\n/g, ' \\\n  ');
  const caFile = () => `ssl.truststore.type=PEM\nssl.truststore.location=${pathOf('ca.pem')}`;
  const store = (kind, name) =>
    `ssl.${kind}.location=${pathOf(name)}\nssl.${kind}.password=${STORE_PASSWORD}`;

  function configFile(text) {
    const file = pathOf(`client-${++files}.properties`);
    writeFileSync(file, text);
    return file;
  }

  function login({ user = 'acklab', password = PASSWORD, mechanism = 'PLAIN', trust = caFile() } = {}) {
    const module = mechanism === 'PLAIN' ? 'plain.PlainLoginModule' : 'scram.ScramLoginModule';
    const jaas = `org.apache.kafka.common.security.${module} required \\\n  username="${user}" \\\n  password="${password}";`;
    return `security.protocol=SASL_SSL\nsasl.mechanism=${mechanism}\nsasl.jaas.config=${jaas}\n${trust}\n`;
  }

  async function reach(bootstrap, config) {
    const warnings = [];
    const clientConfig = config && configFile(config);
    const cluster = await chooseCluster({ bootstrap, clientConfig }, (line) => warnings.push(line));
    onTestFinished(async () => {
      await cluster.close();
      expect(warnings).toEqual([]);
    });
    return cluster;
  }
  const plain = () => reach(kafka.addresses.PLAIN[0]);
  const secure = (how) => reach(kafka.addresses.SECURE[0], login(how));

  async function allNames() {
    const [topics, { groups }] = await Promise.all([kafka.admin.listTopics(), kafka.admin.listGroups()]);
    return [...topics, ...groups.map(({ groupId }) => groupId)].sort();
  }
  const names = async () => (await allNames()).filter((name) => !namesBefore.includes(name));
  const expectNames = (expected) => expect.poll(names, { timeout: 20_000 }).toEqual(expected);

  describe.each([
    ['in plain text', plain],
    ['with SASL_SSL and the least permissions', () => secure({ mechanism: 'SCRAM-SHA-512' })],
  ])('%s', (_, connect) => {
    test.each(HANDFUL)(
      'gives %s the verdict of the embedded cluster, and leaves no topic and no group',
      async (name) => {
        const result = await expectSameAsEmbedded(shipped(name), await connect());
        expect(JSON.stringify(result)).not.toContain('s3cret');
        await expectNames([]);
      },
    );
  });

  test.each([
    ['SCRAM-SHA-256', () => login({ mechanism: 'SCRAM-SHA-256' })],
    ['a PKCS12 trust store', () => login({ trust: store('truststore', 'truststore.p12') })],
    ['a JKS trust store', () => login({ trust: store('truststore', 'truststore.jks') })],
    [
      'a JKS trust store without its password',
      () => login({ trust: `ssl.truststore.location=${pathOf('truststore.jks')}` }),
    ],
    ['an inline CA', () => login({ trust: `ssl.truststore.certificates=${inline(read('ca.pem'))}` })],
    [
      "librdkafka's keys",
      () =>
        `security.protocol=sasl_ssl\nsasl.mechanisms=PLAIN\nsasl.username=acklab\nsasl.password=${PASSWORD}\nssl.ca.location=${pathOf('ca.pem')}`,
    ],
  ])('is reached with %s', async (_, config) => {
    expect((await reach(kafka.addresses.SECURE[0], config())).kind).toBe('external');
  });

  test.each([
    ['PKCS12', () => store('keystore', 'client.p12')],
    ['JKS', () => store('keystore', 'client.jks')],
    [
      'inline PEM',
      () => {
        const { cert, key } = jks.toPem(read('client.jks'), STORE_PASSWORD).client;
        return `ssl.keystore.certificate.chain=${inline(cert)}\nssl.keystore.key=${inline(key)}`;
      },
    ],
  ])('is reached with a client certificate as %s', async (_, identity) => {
    const config = `security.protocol=SSL\n${caFile()}\n${identity()}`;
    expect((await reach(kafka.addresses.MUTUAL[0], config)).kind).toBe('external');
  });

  test('is reached while one of several addresses is dead', async () => {
    expect((await reach(`${kafka.closed},${kafka.addresses.PLAIN[1]}`)).kind).toBe('external');
  });

  test('checks the host name in a certificate unless told not to', async () => {
    const byName = kafka.addresses.SECURE[0].replace('127.0.0.1', 'localhost');
    await expect(reach(byName, login())).rejects.toThrow('is for another host');
    expect((await reach(byName, `${login()}ssl.endpoint.identification.algorithm=`)).kind).toBe('external');
  });

  test.each([
    [
      'an unknown CA',
      () => secure({ trust: '' }),
      /certificate of .* is not trusted.*ssl\.truststore\.location/,
    ],
    [
      'a wrong store password',
      () => secure({ trust: `${store('truststore', 'truststore.p12')}x` }),
      /Check that password/,
    ],
    [
      'a wrong SCRAM password',
      () => secure({ mechanism: 'SCRAM-SHA-256', password: 'x' }),
      /wrong user name or password/,
    ],
    ['no TLS on a TLS port', () => reach(kafka.addresses.SECURE[0]), /If it needs TLS/],
    ['TLS on a plain port', () => reach(kafka.addresses.PLAIN[0], login()), /TLS handshake .* failed/],
    [
      'no login',
      () => reach(kafka.addresses.SECURE[0], `security.protocol=SSL\n${caFile()}`),
      /needs a SASL login/,
    ],
    [
      'no client certificate',
      () => reach(kafka.addresses.MUTUAL[0], `security.protocol=SSL\n${caFile()}`),
      /needs a client certificate/,
    ],
    [
      'a login where none is wanted',
      () => reach(kafka.addresses.PLAIN[0], login().replace('SASL_SSL', 'SASL_PLAINTEXT')),
      /expects no SASL login/,
    ],
    [
      'a wrongly advertised broker',
      () => reach(kafka.addresses.ASTRAY[0]),
      /nothing listens.*broker 3.*advertised\.listeners/,
    ],
  ])('explains %s', (_, attempt, message) => expect(attempt()).rejects.toThrow(message));

  test.each([
    ['TOPIC CREATE', 'Create on the topic'],
    ['TOPIC WRITE', 'Write on the topic'],
    ['TOPIC READ', 'Read on the topic'],
    ['TOPIC DELETE', 'Delete on the topic'],
    ['GROUP READ', 'Read on the group'],
    ['GROUP DELETE', 'Delete on the group'],
    ['TRANSACTIONAL_ID WRITE', 'Describe on the transactional id'],
  ])('names the missing permission %s, and creates nothing', async (permission, message) => {
    const cluster = await secure({ user: userWithout(permission) });
    await expect(cluster.open(sessionRequest(EVERYTHING))).rejects.toThrow(
      `lacks the permission ${message} acklab-`,
    );
    await expectNames([]);
  });

  test('refuses broker faults, with the reason', async () => {
    const scenario = parseScenario({ faults: [{ kind: 'crash-leader', message: 1 }] });
    await expect(runScenario(scenario, { cluster: await plain() })).rejects.toThrow(
      /only to a cluster that it started itself/,
    );
  });

  test("gives its topics a day's retention, and deletes only what it created", async () => {
    const cluster = await plain();
    const request = sessionRequest(EVERYTHING);
    const foreign = `acklab-${request.runId}-output`;
    await kafka.admin.createTopics({ topics: [{ topic: foreign }], waitForLeaders: false });
    await expect(cluster.open(request)).rejects.toThrow('TOPIC_ALREADY_EXISTS');
    await expectNames([foreign]);

    const session = await cluster.open({ ...request, output: false });
    const resource = {
      type: kafkajs.ConfigResourceTypes.TOPIC,
      name: session.names.input,
      configNames: ['retention.ms'],
    };
    const { resources } = await kafka.admin.describeConfigs({ resources: [resource] });
    expect(resources[0].configEntries[0].configValue).toBe('86400000');
    await session.close();
    await expectNames([foreign]);
    await kafka.admin.deleteTopics({ topics: [foreign] });
  });

  test('takes four runs at once, and cleans up after all of them when it closes', async () => {
    const cluster = await plain();
    const four = await Promise.all([1, 2, 3, 4].map(() => cluster.open(sessionRequest())));
    const fifth = cluster.open(sessionRequest());
    four[0].watch(() => 0, vi.fn());
    await four[0].settle();
    await expectNames(four.map((session) => session.names.input).sort());
    await four[0].close();
    await fifth;
    await cluster.close();
    await expectNames([]);
  });

  test.skipIf(process.platform === 'win32')('is left clean by Ctrl-C in the middle of a run', async () => {
    const file = pathOf('slow.yaml');
    writeFileSync(file, 'application: { messages: 10000, intervalMs: 50 }\nconsumer: {}');
    const { stop } = launch(['run', file, '--bootstrap', kafka.addresses.PLAIN[0]]);
    await expect.poll(names, { timeout: 60_000 }).toHaveLength(2);
    expect((await stop('SIGINT')).status).toBe(130);
    await expectNames([]);
  });

  describe('on the command line, exits with 3 and a message of its own for', () => {
    async function expectRefusal(flags, message) {
      const { status, stdout, stderr } = await acklab('run', 'no-fault', '--json', ...flags);
      expect(stderr).toMatch(message);
      expect(JSON.parse(stdout).error.message).toMatch(message);
      expect(stdout + stderr).not.toMatch(/s3cret|\n\s+at /);
      expect(status).toBe(3);
    }
    const secureFlags = (how) => [
      '--bootstrap',
      kafka.addresses.SECURE[0],
      '--client-config',
      configFile(login(how)),
    ];

    test('a dead address', () =>
      expectRefusal(['--bootstrap', kafka.closed], /Cannot reach Kafka at .*nothing listens there/));
    test('a wrong password', () =>
      expectRefusal(secureFlags({ password: 'wrong-s3cret' }), /wrong user name or password/));
    test('a missing permission', () =>
      expectRefusal(secureFlags({ user: 'nobody' }), /lacks the permission Describe on the topic/));
    test('too few brokers', async () => {
      const session = await kafka.local.open(sessionRequest({ brokerFaults: true }));
      onTestFinished(() => session.close());
      const { control } = session;
      await control.stop(3);
      await control.awaitElection();
      await expectRefusal(
        ['--bootstrap', kafka.addresses.PLAIN[0]],
        /replication.factor is 3, but the cluster has only 2 brokers/,
      );
    });
  });
}
