import kafkajs from 'kafkajs';
import { CONNECT_BACKOFF_MS, CONNECT_RETRIES, MAX_BACKOFF_MS } from '@/lib/core/kafka/backoff';
import type { ClientDriver } from '@/server/clients/driver';
import { REAL_RUNTIME } from '@/server/runtime/runtime';
import { Connections } from './connections';
import { kafkaJsConsumer } from './consumer';
import { kafkaJsProducer } from './producer';

/** KafkaJS's defaults depend on NODE_ENV, so all five are given. */
const RETRY = {
  retries: CONNECT_RETRIES,
  initialRetryTime: CONNECT_BACKOFF_MS,
  maxRetryTime: MAX_BACKOFF_MS,
  multiplier: 2,
  factor: 0,
};

/** KafkaJS, unpatched and in this process. */
export const kafkaJsClient: ClientDriver = (options, listener) => {
  const { clientId, ports, network = REAL_RUNTIME.network, requestTimeoutMs = 30_000 } = options;
  const connections = new Connections(network, listener.fail);
  const kafka = new kafkajs.Kafka({
    clientId,
    // Closing its sockets alone would only make it reconnect. With no seed broker, its retries end.
    brokers: () => (connections.isDead ? [] : ports.map((port) => `127.0.0.1:${port}`)),
    requestTimeout: requestTimeoutMs,
    connectionTimeout: 30_000,
    retry: RETRY,
    logLevel: kafkajs.logLevel.NOTHING,
    socketFactory: ({ port, onConnect }) => connections.open(port, onConnect),
  });
  return {
    get isDead(): boolean {
      return connections.isDead;
    },
    producer: (settings, seed = 0) =>
      kafkaJsProducer(kafka, connections, settings, seed, (request) =>
        listener.timedOut?.({ ...request, clientId, timeoutMs: requestTimeoutMs }),
      ),
    consumer: (settings) => kafkaJsConsumer(kafka, connections, settings),
    kill: () => connections.kill(),
    close: () => connections.close(),
  };
};
