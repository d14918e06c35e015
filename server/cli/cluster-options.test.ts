import { expect, test } from 'vitest';
import { parseBootstrap } from '@/server/cluster/external/bootstrap';
import { chooseCluster } from './cluster-options';
import { InputError } from './input-error';

test('without flags, the embedded cluster is chosen', async () => {
  expect((await chooseCluster({}, () => {})).kind).toBe('embedded');
});

test('addresses are read as Kafka reads bootstrap.servers', () => {
  expect(parseBootstrap('kafka_1.example:9092, SASL_SSL://10.0.0.2:9093,[::1]:1,')).toEqual([
    { host: 'kafka_1.example', port: 9092 },
    { host: '10.0.0.2', port: 9093 },
    { host: '::1', port: 1 },
  ]);
});

test.each([
  [{ bootstrap: '' }, 'takes HOST:PORT'],
  [{ bootstrap: '127.0.0.1' }, 'takes HOST:PORT'],
  [{ bootstrap: '127.0.0.1:65536' }, 'takes HOST:PORT'],
  [{ bootstrap: 'kafka://ada:s3cret@127.0.0.1:1' }, 'takes HOST:PORT'],
  [{ bootstrap: '127.0.0.1:1', cluster: 'local' }, 'Give only one'],
  [{ clientConfig: 'client.properties' }, 'needs --bootstrap'],
  [
    { bootstrap: '127.0.0.1:1', clientConfig: 'missing.properties' },
    'missing.properties: there is no such file',
  ],
])('%o is bad input', async (options, cause) => {
  const error = await chooseCluster(options, () => {}).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain('s3cret');
});
