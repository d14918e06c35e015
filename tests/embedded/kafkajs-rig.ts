import { connect } from 'node:net';
import kafkajs from 'kafkajs';
import { expect, onTestFinished } from 'vitest';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { KafkaProxy } from '@/server/proxy/proxy';
import { systemClock } from '@/server/runtime/clock';
import { openRig } from './rig';

export const nameOf = (error) => (error.cause ?? error).type ?? (error.cause ?? error).name;
export const outcomeOf = (promise) => promise.then(() => 'ok', nameOf);

/**
 * Real KafkaJS clients behind the proxy. `fault` hits the requests whose numbers are in `at`, counted
 * among those of its `api`. Faults have the names that the recording gives them.
 */
export async function openKafkaJs({ partitions = 1, fault, at = [], api = 'produce', tap } = {}) {
  const k = await openRig({ partitions }, { clock: systemClock });
  const traffic = [];
  const hit = new Set();
  const timeouts = new EventTarget();
  let seen = 0;
  const emit = (event) => traffic.push(event);
  const messages = {
    identify: ({ records }) => records.map(() => 1),
    partitionOf: (_, partition) => partition,
    producerOf: () => 1,
    transactionOf: () => [1],
  };
  const decisions = {
    'drop-request': 'cut',
    'drop-ack': { onAnswer: () => 'cut' },
    'swallow-ack': {
      onAnswer: () => new Promise((go) => timeouts.addEventListener('timeout', () => go('deliver'))),
    },
    20: { onAnswer: () => ({ error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' }) },
  };
  const proxy = await KafkaProxy.start(k.session.brokers, {
    connect: (broker) => k.session.connect(broker),
    messages,
    onRequest({ facts }) {
      if (facts.api !== api || !at.includes(++seen)) return 'forward';
      hit.add(facts.request);
      return Promise.resolve(decisions[fault]);
    },
    emit,
  });
  const clients = [];
  onTestFinished(async () => {
    await Promise.all(clients.map((client) => client.disconnect()));
    await proxy.close();
    expect(hit.size, 'faults that fired').toBe(at.length);
  });

  async function connected(make) {
    const client = make(
      new kafkajs.Kafka({
        brokers: proxy.ports.map((port) => `127.0.0.1:${port}`),
        logLevel: kafkajs.logLevel.NOTHING,
        retry: { initialRetryTime: 10, retries: 8 },
        requestTimeout: fault === 'swallow-ack' ? 1000 : 30_000,
        socketFactory({ host, port, onConnect }) {
          const socket = connect({ host, port, noDelay: true }, onConnect);
          tap?.(socket);
          return socket;
        },
      }),
    );
    clients.push(client);
    client.on(client.events.REQUEST_TIMEOUT, () => timeouts.dispatchEvent(new Event('timeout')));
    await client.connect();
    return client;
  }

  const producer = (options) =>
    connected((kafka) =>
      kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner, ...options }),
    );

  /** What a real consumer gets from each partition, as "value@offset". */
  async function readBack(committed = true) {
    const unread = new Map();
    for (let partition = 0; partition < partitions; partition++) {
      const { highWatermark, lastStableOffset } = await k.fetch({ partition });
      unread.set(partition, committed ? lastStableOffset : highWatermark);
    }
    const consumer = await connected((kafka) =>
      kafka.consumer({
        groupId: `reader-${clients.length}`,
        readUncommitted: !committed,
        maxWaitTimeInMs: 20,
      }),
    );
    consumer.on(consumer.events.END_BATCH_PROCESS, ({ payload: { partition, lastOffset } }) => {
      if (Number(lastOffset) + 1 >= unread.get(partition)) unread.set(partition, 0);
    });
    const log = {};
    await consumer.subscribe({ topic: k.topic, fromBeginning: true });
    await consumer.run({
      async eachMessage({ partition, message }) {
        log[partition] = `${log[partition] ?? ''} ${message.value}@${message.offset}`.trim();
      },
    });
    await expect.poll(() => Math.max(...unread.values()), { interval: 5, timeout: 30_000 }).toBe(0);
    return log;
  }

  /** Each Produce: its partition, its sequence, the fault that hit it, and the broker's answer. */
  function wire() {
    const writes = traffic.filter((event) => event.type === 'request' && event.api === 'produce');
    const shown = writes.map(({ request, batches: [{ partition, sequence }] }) => {
      const answer = traffic.find((event) => event.type === 'answered' && event.request === request)
        ?.partitions[0];
      const result = answer && (answer.error ? `err${ERROR_CODES[answer.error]}` : `@${answer.offset}`);
      return [`p${partition} s${sequence}`, hit.has(request) && `[${fault}]`, result]
        .filter(Boolean)
        .join(' ');
    });
    return shown.join(', ');
  }

  return {
    ...k,
    proxy,
    traffic,
    producer,
    admin: () => connected((kafka) => kafka.admin()),
    put: (sender, value, partition = 0) => sender.send({ topic: k.topic, messages: [{ value, partition }] }),
    readBack,
    readBoth: async () => ({ committed: await readBack(), uncommitted: await readBack(false) }),
    wire,
  };
}
