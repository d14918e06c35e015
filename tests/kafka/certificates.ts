import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export const STORE_PASSWORD = 'store-s3cret';

/**
 * Makes, as Kafka's documentation does: ca.pem, truststore.p12 and truststore.jks for a CA, and server.p12,
 * client.p12 and client.jks with certificates that it has signed. The server's is for 127.0.0.1 alone.
 */
export async function makeCertificates(folder) {
  const keytool = (line) =>
    promisify(execFile)('keytool', [...line.split(' '), '-noprompt', '-J-XX:TieredStopAtLevel=1'], {
      cwd: folder,
    });
  const all = `-keystore all.p12 -storepass ${STORE_PASSWORD}`;
  const generate = (name, more) =>
    keytool(`-genkeypair -keyalg RSA -keysize 2048 -alias ${name} -dname CN=${name} ${all} ${more}`);
  await generate('ca', '-ext bc:c');
  await generate('server', '-signer ca -ext san=ip:127.0.0.1');
  await generate('client', '-signer ca');
  await keytool(`-exportcert -rfc -alias ca -file ca.pem ${all}`);
  const trust = (file, type) =>
    keytool(
      `-importcert -alias ca -file ca.pem -keystore ${file} -storetype ${type} -storepass ${STORE_PASSWORD}`,
    );
  const extract = (name, file, type) =>
    keytool(
      `-importkeystore -srckeystore all.p12 -srcstorepass ${STORE_PASSWORD} -srcalias ${name} ` +
        `-destkeystore ${file} -deststoretype ${type} -deststorepass ${STORE_PASSWORD}`,
    );
  await Promise.all([
    trust('truststore.p12', 'PKCS12'),
    trust('truststore.jks', 'JKS'),
    extract('server', 'server.p12', 'PKCS12'),
    extract('client', 'client.p12', 'PKCS12'),
    extract('client', 'client.jks', 'JKS').then(() => trust('client.jks', 'JKS')),
  ]);
}
