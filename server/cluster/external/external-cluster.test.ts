import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { DescribeTransactions } from '@/server/wire/generated/describe-transactions';
import { SaslAuthenticate } from '@/server/wire/generated/sasl-authenticate';
import { SaslHandshake } from '@/server/wire/generated/sasl-handshake';
import { decodeRequest, decodeRequestHeader, encodeResponse } from '@/server/wire/messages';
import { externalCluster } from './external-cluster';

const SCRAM = { sasl: { mechanism: 'SCRAM-SHA-256', username: 'ada', password: 's3cret' } };

async function reach(answer, security = {}) {
  const server = createServer((socket) => {
    socket.on('error', () => {}).on('data', (frame) => socket.write(answer(frame)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return externalCluster({
    bootstrap: [{ host: '127.0.0.1', port: server.address().port }],
    security,
    warn: () => {},
  });
}

function broker({ apiKeys = [{ apiKey: DescribeTransactions.key }], handshake = {}, authenticate }) {
  return (frame) => {
    const header = decodeRequestHeader(frame);
    if (header.apiKey === ApiVersions.key) return encodeResponse(ApiVersions, header, { apiKeys });
    if (header.apiKey === SaslHandshake.key) return encodeResponse(SaslHandshake, header, handshake);
    return encodeResponse(
      SaslAuthenticate,
      header,
      authenticate(String(decodeRequest(SaslAuthenticate, frame).authBytes)),
    );
  };
}

test('a port that stays silent is given up', async () => {
  await expect(reach(() => '')).rejects.toThrow(/Cannot reach Kafka at 127.0.0.1:\d+: no answer in 6 s/);
});

test('a web server is not taken for Kafka', async () => {
  await expect(reach(() => 'HTTP/1.1 400 Bad Request\r\n\r\n')).rejects.toThrow(
    'did not answer as Kafka does',
  );
});

test('a Kafka older than 3.0 is refused', async () => {
  await expect(reach(broker({ apiKeys: [] }))).rejects.toThrow('Kafka 3.0 or later');
});

test('the mechanisms on offer are named', async () => {
  const handshake = { errorCode: 33, mechanisms: ['PLAIN', 'GSSAPI'] };
  await expect(reach(broker({ handshake }), SCRAM)).rejects.toThrow('It offers PLAIN, GSSAPI');
});

test('a refusal that quotes the password is not passed on', async () => {
  const authenticate = (sent) => ({ errorCode: 58, errorMessage: sent });
  const error = await reach(broker({ authenticate }), { sasl: { ...SCRAM.sasl, mechanism: 'PLAIN' } }).catch(
    (e) => e,
  );
  expect(error.message).toMatch(/login: wrong user name or password\.$/);
  expect(error.stack).not.toContain('s3cret');
});

test('a server that does not know the SCRAM password is not believed', async () => {
  const authenticate = (sent) => ({
    authBytes: Buffer.from(
      sent.startsWith('n,,') ? `r=${sent.split('r=').at(-1)}x,s=c2FsdA==,i=4096` : 'v=AAAA',
    ),
  });
  await expect(reach(broker({ authenticate }), SCRAM)).rejects.toThrow('failed to prove');
});
