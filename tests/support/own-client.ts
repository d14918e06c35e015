import { once } from 'node:events';
import { connect } from 'node:net';
import kafkajs from 'kafkajs';
import { expect } from 'vitest';
import { parseScenario } from '@/lib/core/scenario/parse';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { OwnClient } from '@/server/participants/service/own-client';
import { runScenario } from '@/server/run/run';
import { WireClient } from '@/server/wire/client';

export const kafkaAt = (port, options) =>
  new kafkajs.Kafka({
    brokers: [`127.0.0.1:${port}`],
    logLevel: 0,
    retry: { initialRetryTime: 30 },
    ...options,
  });

/** `client` holds the options of the Kafka object. */
export async function producerAt(port, { client, ...options } = {}) {
  const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
  const producer = kafkaAt(port, client).producer({ createPartitioner, ...options });
  await producer.connect();
  return producer;
}

export async function rawAt(port) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  return new WireClient(socket);
}

/** Runs `client` behind the proxy, in this process. It gets the port, a signal to stop, the OwnClient and the events so far. */
export async function behindProxy(client, written = {}, { on = embeddedCluster(), ...options } = {}) {
  const notes = [];
  const events = [];
  const own = new OwnClient({
    cluster: on.kind,
    port: 0,
    topics: [],
    identity: {},
    note: (line) => notes.push(line),
    client: async (port, stop) => void (await client(port, stop, own, events)),
    ...options,
  });
  const scenario = parseScenario(written, { ownClient: {} });
  const onEvent = (event) => events.push(event);
  const result = await runScenario(scenario, { cluster: on, stream: true, ownClient: own, onEvent });
  return {
    ...result,
    log: result.verdict.log,
    codes: result.warnings.map(({ code }) => code),
    own,
    notes,
    events,
  };
}

/** The same, and it proves that each fault fired. */
export async function trial(...args) {
  const result = await behindProxy(...args);
  expect(result.faults.filter(({ fired }) => fired === 0)).toEqual([]);
  return result;
}

export const sending = (sends, options) => async (port) => {
  const producer = await producerAt(port, options);
  for (const send of sends) await producer.send({ topic: 'a', ...send }).catch(() => undefined);
  await producer.disconnect();
};

export const values = (...list) => list.map((value) => ({ messages: [{ value }] }));
