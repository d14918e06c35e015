import { X509Certificate } from 'node:crypto';
import { type ConnectionOptions, createSecureContext, type SecureContextOptions } from 'node:tls';
import type { ClientProperties } from './client-properties';
import { storeToPem } from './key-store';

const PEM_BLOCK = /-----BEGIN ([A-Z ]+)-----([A-Za-z0-9+/=\s]+)-----END \1-----/g;

interface Material {
  certificates: string[];
  privateKey?: string;
}

/** Whom to trust, and the client's own certificate if it has one, under Java's keys or librdkafka's. */
export function tlsOptions(properties: ClientProperties): ConnectionOptions {
  const hostCheck = properties.get('ssl.endpoint.identification.algorithm')?.toLowerCase();
  return {
    secureContext: secureContext(properties),
    ...(properties.get('enable.ssl.certificate.verification') === 'false' && { rejectUnauthorized: false }),
    ...((hostCheck === '' || hostCheck === 'none') && { checkServerIdentity: () => undefined }),
  };
}

function secureContext(properties: ClientProperties): ConnectionOptions['secureContext'] {
  const trusted = firstOf(properties, 'certificates', [
    'ssl.truststore.certificates',
    'ssl.truststore.location',
    'ssl.ca.pem',
    'ssl.ca.location',
  ]);
  const chain = firstOf(properties, 'certificates', [
    'ssl.keystore.certificate.chain',
    'ssl.keystore.location',
    'ssl.certificate.pem',
    'ssl.certificate.location',
  ]);
  const own = firstOf(properties, 'privateKey', [
    'ssl.keystore.key',
    'ssl.keystore.location',
    'ssl.key.pem',
    'ssl.key.location',
  ]);
  const half = chain ?? own;
  if (half && !(chain && own)) {
    throw properties.error(
      half.key,
      `${half.key} needs ${chain ? 'a private key' : 'a certificate'} beside it.`,
    );
  }
  const options: SecureContextOptions = {
    ca: trusted?.certificates,
    cert: chain?.certificates.join(''),
    key: own?.privateKey,
    passphrase: properties.get('ssl.key.password'),
  };
  try {
    return createSecureContext(options);
  } catch (error) {
    if (!own) throw error;
    throw properties.error(
      own.key,
      'the private key does not fit its certificate, or ssl.key.password is wrong.',
    );
  }
}

/** librdkafka's word for the system's own CAs. */
function isProbe(properties: ClientProperties, key: string): boolean {
  return key === 'ssl.ca.location' && properties.get(key) === 'probe';
}

function firstOf(
  properties: ClientProperties,
  wanted: keyof Material,
  keys: string[],
): (Material & { key: string }) | undefined {
  const key = keys.find((candidate) => properties.get(candidate) && !isProbe(properties, candidate));
  if (!key) return undefined;
  const material = fromPem(pemAt(properties, key));
  if (!material[wanted]?.length) {
    const what = wanted === 'privateKey' ? 'private key' : 'certificate';
    throw properties.error(
      key,
      `${key} holds no ${what}. Inline PEM needs a backslash at the end of each line.`,
    );
  }
  try {
    for (const certificate of material.certificates) new X509Certificate(certificate);
  } catch {
    throw properties.error(key, `a certificate in ${key} is damaged.`);
  }
  return { ...material, key };
}

function pemAt(properties: ClientProperties, key: string): string {
  const content = key.endsWith('.location') ? properties.fileAt(key) : undefined;
  if (!content) return properties.get(key) ?? '';
  if (content.includes('-----BEGIN ')) return content.toString();
  const passwordKey = key.replace(/location$/, 'password');
  try {
    return storeToPem(content, properties.get(passwordKey) ?? '', properties.get('ssl.key.password'));
  } catch {
    throw properties.error(
      key,
      `the file that ${key} names is not PEM, and does not open as JKS or PKCS12 with ${passwordKey}. ` +
        'Check that password, or convert it and name the result: keytool -list -rfc -keystore STORE > ca.pem ' +
        'for a trust store, openssl pkcs12 -in STORE -nodes -out client.pem for a key store.',
    );
  }
}

/** A properties file joins continued lines, so each block gets its line breaks back. */
function fromPem(text: string): Material {
  const blocks = [...text.matchAll(PEM_BLOCK)].map(([, label = '', body = '']) => {
    const lines = body.replace(/\s/g, '').replace(/.{1,64}/g, '$&\n');
    return { label, pem: `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n` };
  });
  return {
    certificates: blocks.filter(({ label }) => label === 'CERTIFICATE').map(({ pem }) => pem),
    privateKey: blocks.find(({ label }) => label.endsWith('PRIVATE KEY'))?.pem,
  };
}
