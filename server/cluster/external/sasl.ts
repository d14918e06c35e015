import { createHash, createHmac, pbkdf2, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import type { WireClient } from '@/server/wire/client';
import { SaslAuthenticate } from '@/server/wire/generated/sasl-authenticate';
import { SaslHandshake } from '@/server/wire/generated/sasl-handshake';
import { ClusterError } from '../cluster';
import type { Credentials } from './client-config';

/** Kafka stores no credential outside this range, so other counts come from an impostor. */
const ITERATIONS = { least: 4096, most: 16_384 };

type Exchange = (message: string) => Promise<string>;

/** Logs in on a new connection. The broker's own words are left out of errors: they may quote what was sent. */
export async function logIn(client: WireClient, place: string, credentials: Credentials): Promise<void> {
  const { mechanism, username, password } = credentials;
  const { errorCode, mechanisms } = await client.call(SaslHandshake, 1, { mechanism });
  if (errorCode === ERROR_CODES.UNSUPPORTED_SASL_MECHANISM) {
    throw new ClusterError(
      `Kafka at ${place} does not offer ${mechanism}. It offers ${mechanisms.join(', ')}.`,
    );
  }
  if (errorCode) throw new ClusterError(`Kafka at ${place} expects no SASL login. Check security.protocol.`);

  const exchange: Exchange = async (message) => {
    const answer = await client.call(SaslAuthenticate, 1, { authBytes: Buffer.from(message) });
    if (answer.errorCode === 0) return answer.authBytes.toString();
    throw new ClusterError(`Kafka at ${place} refused the ${mechanism} login: wrong user name or password.`);
  };
  if (mechanism === 'PLAIN') await exchange(`\0${username}\0${password}`);
  else if (!(await scram(exchange, credentials))) {
    throw new ClusterError(`The server at ${place} failed to prove that it knows the ${mechanism} password.`);
  }
}

/** RFC 5802. It gives whether the server has proved itself in turn. */
async function scram(exchange: Exchange, { mechanism, username, password }: Credentials): Promise<boolean> {
  const [digest, bytes] = mechanism === 'SCRAM-SHA-256' ? ['sha256', 32] : ['sha512', 64];
  const hmac = (key: Buffer, text: string): Buffer => createHmac(digest, key).update(text).digest();

  const nonce = randomUUID();
  const first = `n=${username.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${nonce}`;
  const challenge = await exchange(`n,,${first}`);
  const [, bothNonces = '', salt = '', count] = /^r=([^,]+),s=([^,]+),i=(\d+)/.exec(challenge) ?? [];
  const iterations = Number(count);
  if (!bothNonces.startsWith(nonce) || iterations < ITERATIONS.least || iterations > ITERATIONS.most)
    return false;

  const salted = await promisify(pbkdf2)(password, Buffer.from(salt, 'base64'), iterations, bytes, digest);
  const clientKey = hmac(salted, 'Client Key');
  const final = `c=biws,r=${bothNonces}`;
  const transcript = `${first},${challenge},${final}`;
  const signature = hmac(createHash(digest).update(clientKey).digest(), transcript);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ signature.readUInt8(index)));
  const verdict = await exchange(`${final},p=${proof.toString('base64')}`);
  return verdict.split(',')[0] === `v=${hmac(hmac(salted, 'Server Key'), transcript).toString('base64')}`;
}
