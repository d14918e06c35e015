import { pbkdf2Sync, randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import { localCluster } from '@/server/cluster/local/local-cluster';
import { freePort } from '@/server/cluster/local/ports';
import { Brokers } from '@/server/cluster/remote/brokers';
import { dial } from '@/server/cluster/remote/dial';
import { defineApi } from '@/server/wire/api';
import { bytes, int8, int16, int32, nullableString, rows, string } from '@/server/wire/schema';
import { makeCertificates, STORE_PASSWORD } from './certificates';

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes, Kafka, logLevel } =
  kafkajs;

export const PASSWORD = 'p4ss,word=s3cret';

const LISTENERS = { SECURE: 'SASL_SSL', MUTUAL: 'SSL', ASTRAY: 'PLAINTEXT' };

/** All that docs/clusters.md asks for, and no more. */
const NEEDED = [
  'TOPIC CREATE',
  'TOPIC WRITE',
  'TOPIC READ',
  'TOPIC DELETE',
  'GROUP READ',
  'GROUP DELETE',
  'TRANSACTIONAL_ID WRITE',
];
export const userWithout = (permission) => `without_${permission.replace(' ', '_')}`;
const USERS = {
  acklab: NEEDED,
  nobody: [],
  ...Object.fromEntries(
    NEEDED.map((missing) => [userWithout(missing), NEEDED.filter((other) => other !== missing)]),
  ),
};

const AlterUserScramCredentials = defineApi(
  {
    key: 51,
    name: 'AlterUserScramCredentials',
    versions: [0, 0],
    flexibleSince: 0,
  },
  () => ({
    request: {
      deletions: rows({ name: string, mechanism: int8 }),
      upsertions: rows({
        name: string,
        mechanism: int8,
        iterations: int32,
        salt: bytes,
        saltedPassword: bytes,
      }),
    },
    response: {
      throttleTimeMs: int32,
      results: rows({ user: string, errorCode: int16, message: nullableString }),
    },
  }),
);

function securitySettings(folder) {
  const plainUsers = Object.keys(USERS).map((user) => `user_${user}="${PASSWORD}"`);
  const scram = 'org.apache.kafka.common.security.scram.ScramLoginModule required;';
  return {
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'super.users': 'User:ANONYMOUS;User:CN=client',
    'ssl.keystore.location': join(folder, 'server.p12'),
    'ssl.keystore.password': STORE_PASSWORD,
    'ssl.truststore.location': join(folder, 'truststore.jks'),
    'ssl.truststore.password': STORE_PASSWORD,
    'listener.name.mutual.ssl.client.auth': 'required',
    'listener.name.secure.sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
    'listener.name.secure.plain.sasl.jaas.config': `org.apache.kafka.common.security.plain.PlainLoginModule required ${plainUsers.join(' ')};`,
    'listener.name.secure.scram-sha-256.sasl.jaas.config': scram,
    'listener.name.secure.scram-sha-512.sasl.jaas.config': scram,
  };
}

async function addUsers(local, admin) {
  const link = new Brokers({ seeds: local.bootstrap, dial });
  for (const [mechanism, digest, length] of [
    [1, 'sha256', 32],
    [2, 'sha512', 64],
  ]) {
    const salt = randomBytes(16);
    const saltedPassword = pbkdf2Sync(PASSWORD, salt, 4096, length, digest);
    const upsertions = [{ name: 'acklab', mechanism, iterations: 4096, salt, saltedPassword }];
    await link.call('any', AlterUserScramCredentials, 0, { upsertions });
  }
  link.close();
  const acl = Object.entries(USERS).flatMap(([user, permissions]) =>
    permissions.map((permission) => ({
      resourceType: AclResourceTypes[permission.split(' ')[0]],
      operation: AclOperationTypes[permission.split(' ')[1]],
      resourceName: 'acklab-',
      resourcePatternType: ResourcePatternTypes.PREFIXED,
      principal: `User:${user}`,
      host: '*',
      permissionType: AclPermissionTypes.ALLOW,
    })),
  );
  await admin.createAcls({ acl });
}

/**
 * A local cluster that can also play somebody's own. Beside its plain listener it has one with TLS, SASL and ACLs, one
 * that wants a client certificate, and one for which broker 3 advertises a closed port.
 */
export async function securedKafka(changedSettings = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'acklab-test-'));
  await makeCertificates(folder);
  const addresses = {};
  for (const name of Object.keys(LISTENERS)) {
    addresses[name] = (await Promise.all([1, 2, 3].map(freePort))).map((port) => `127.0.0.1:${port}`);
  }
  const closed = `127.0.0.1:${await freePort()}`;
  const adjust = (node, settings) => {
    const own = Object.keys(LISTENERS)
      .map((name) => `${name}://${addresses[name][node - 1]}`)
      .join();
    const protocols = Object.entries(LISTENERS).map((pair) => pair.join(':'));
    const listeners = node > 0 && {
      listeners: `${settings.listeners},${own}`,
      'advertised.listeners': `${settings['advertised.listeners']},${own.replace(addresses.ASTRAY[2], closed)}`,
      'listener.security.protocol.map': `${settings['listener.security.protocol.map']},${protocols}`,
    };
    return { ...settings, ...changedSettings, ...securitySettings(folder), ...listeners };
  };
  const said = [];
  const local = await localCluster({ progress: (line) => said.push(line), adjust });
  addresses.PLAIN = local.bootstrap.map(({ host, port }) => `${host}:${port}`);
  const admin = new Kafka({
    brokers: addresses.PLAIN,
    connectionTimeout: 10_000,
    logLevel: logLevel.NOTHING,
  }).admin();
  await admin.connect();
  await addUsers(local, admin);
  async function close() {
    await admin.disconnect();
    await local.close();
    rmSync(folder, { recursive: true, force: true });
  }
  return { local, said, admin, folder, addresses, closed, close };
}
