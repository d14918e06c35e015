import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { readClientConfig } from './client-config';

const read = (content) => readClientConfig('client.properties', Buffer.from(content));

const HEAD = 'security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\n';
const jaas = (options) =>
  `${HEAD}sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required ${options};\n`;
const CLEAN = jaas('username="ada" password="s3cret"');

test.each([
  ['as in the documentation', CLEAN],
  ['with a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  [
    'with spaces, colons and lower case',
    CLEAN.replace(HEAD, ' security.protocol : sasl_plaintext \nsasl.mechanism = plain\t\n'),
  ],
  ['with continued lines', jaas('\\\n   username="ada" \\\n   password="s3cret"')],
  ['with single quotes', jaas("username='ada' password='s3cret'")],
  ['without quotes', jaas('password=s3cret username = ada')],
  ['with comments and other keys', `# sasl.mechanism=GSSAPI\nbootstrap.servers=x:1\nacks=1\n${CLEAN}`],
  ['with a comment in Latin-1', Buffer.from(`# Zugänge\n${CLEAN}`, 'latin1')],
  ['with a key given twice', `sasl.mechanism=GSSAPI\n${CLEAN}`],
  [
    "with librdkafka's keys",
    `${HEAD.replace('mechanism', 'mechanisms')}sasl.username=ada\nsasl.password=s3cret`,
  ],
])('a login is read %s', (_, text) => {
  expect(read(text)).toEqual({ sasl: { mechanism: 'PLAIN', username: 'ada', password: 's3cret' } });
});

test.each([
  ['"a b;c=d#e"', 'a b;c=d#e'],
  ['"say \\\\"username=x\\\\""', 'say "username=x"'],
  ['"back\\\\\\\\slash"', 'back\\slash'],
  ['"gr\\u00fc\\u00df"', 'grüß'],
])('the password %s is %s', (written, password) => {
  expect(read(jaas(`username="ada" password=${written}`)).sasl).toMatchObject({ username: 'ada', password });
});

test('a file without security settings means plain text', () => {
  expect(read('client.id=x\n')).toEqual({});
});

test.each([
  [CLEAN.replace('security.protocol', '#'), ':2: security.protocol is missing'],
  [CLEAN.replaceAll(/^s/gm, 'spring.kafka.properties.s'), ':1: security.protocol is missing'],
  [CLEAN.replace('SASL_PLAINTEXT', 'SASL_SSL # s3cret'), ':1: security.protocol must be one of'],
  [
    CLEAN.replace('=PLAIN', '=OAUTHBEARER'),
    ':2: sasl.mechanism must be one of PLAIN, SCRAM-SHA-256, SCRAM-SHA-512',
  ],
  [CLEAN.replace('sasl.mechanism', '#'), ':1: sasl.mechanism is missing'],
  [jaas('username="ada"\npassword="s3cret"'), ':3: the SASL password is missing'],
  [
    `${jaas('username="ada" password="$' + '{env:s3cret}"')}config.providers=env`,
    ':3: sasl.jaas.config refers to a config provider',
  ],
  [
    'security.protocol=SSL\nssl.truststore.location=C:\\s3cret\\',
    ':2: the file that ssl.truststore.location names cannot be read (ENOENT)',
  ],
  ['security.protocol=SSL\nssl.truststore.location=package.json', 'keytool -list -rfc'],
  [
    'security.protocol=SSL\nssl.ca.pem=-----BEGIN CERTIFICATE-----\ns3cret',
    ':2: ssl.ca.pem holds no certificate',
  ],
  [
    'security.protocol=SSL\nssl.ca.pem=-----BEGIN CERTIFICATE----- s3cret -----END CERTIFICATE-----',
    'is damaged',
  ],
  [
    'security.protocol=SSL\nssl.key.pem=-----BEGIN PRIVATE KEY----- s3cret -----END PRIVATE KEY-----',
    'needs a certificate',
  ],
  ['', 'is empty'],
  [Buffer.from(jaas('username="ada" password="s3cretä"'), 'latin1'), ':3: sasl.jaas.config is not UTF-8'],
  [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), 'is not UTF-8 text'],
])('a bad file is refused with its line and cause, and without its secret: %#', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
  expect(() => read(text)).not.toThrow('s3cret');
});

const FILES = 'tests/fixtures/client-config';
const TRUST = `ssl.ca.location=${FILES}/cas/ca.pem`;

/** Connects to a server whose certificate the test CA signed. Gives the names in the chain that it was shown. */
async function handshake(lines) {
  const [cert, key] = ['server.pem', 'server.key'].map((name) => readFileSync(`${FILES}/${name}`));
  const server = createServer({ cert, key, requestCert: true, rejectUnauthorized: false }, (socket) => {
    const { subject, issuerCertificate } = socket.on('error', () => undefined).getPeerCertificate(true);
    socket.end(JSON.stringify([subject?.CN, issuerCertificate?.subject.CN]));
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { tls } = read(['security.protocol=SSL', ...lines].join('\n'));
  return JSON.parse(
    (await connect({ ...tls, host: '127.0.0.1', port: server.address().port }).toArray()).join(''),
  );
}

test.each([
  ['openssl-ec.p12', ['client', 'ca']],
  ['openssl-rsa.p12', ['client', 'ca']],
  ['keytool-ec.p12', ['c', 'c']],
  ['keytool-ec.jks', ['c', 'c']],
])('the key store %s logs in with its whole chain', async (store, chain) => {
  const lines = [TRUST, `ssl.keystore.location=${FILES}/${store}`, 'ssl.keystore.password=changeit'];
  expect(await handshake(lines)).toEqual(chain);
});

test.each([`ssl.ca.location=${FILES}/cas`, 'enable.ssl.certificate.verification=false'])(
  'with %s the broker is trusted',
  async (line) => expect(await handshake([line])).toEqual([null, null]),
);

test("ssl.ca.location=probe trusts the system's CAs alone", async () => {
  await expect(handshake(['ssl.ca.location=probe'])).rejects.toThrow('unable to verify');
});
