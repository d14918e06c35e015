import { EventEmitter, once } from 'node:events';
import type { EachMessagePayload, Kafka } from 'kafkajs';
import { KAFKAJS } from '@/lib/core/clients/kafkajs';
import {
  type Consumer,
  type ConsumerOptions,
  Crashed,
  type Polled,
  rootCauseOf,
} from '@/server/clients/driver';
import type { Connections } from './connections';

/** One call of `eachMessage`, which lasts until it is ended here. */
interface Delivery {
  record: Polled;
  done(): void;
  fail(error: unknown): void;
}

function contentOf({ partition, message }: EachMessagePayload): Omit<Polled, 'isFirst' | 'isLast'> {
  const headers = Object.entries(message.headers ?? {}).map(([name, value]) => [name, String(value)]);
  return {
    partition,
    offset: Number(message.offset),
    key: message.key?.toString() ?? null,
    value: message.value?.toString() ?? null,
    headers: Object.fromEntries(headers),
  };
}

/**
 * An error ends KafkaJS's fetch loop for good, and it then disconnects by itself. A disconnect() from outside misses
 * fetchers that it is about to rebuild, and those then loop without ever yielding.
 */
const endOfLoop = (): Error => Object.assign(new Crashed(), { retriable: false });

/**
 * KafkaJS pushes records, so each `eachMessage` lasts until the next poll. It commits automatically as it would for
 * any handler, and never for a record that the application died on. One of its batches counts as one poll.
 */
export function kafkaJsConsumer(kafka: Kafka, connections: Connections, options: ConsumerOptions): Consumer {
  const { topic } = options;
  const consumer = kafka.consumer({
    groupId: options['group.id'],
    readUncommitted: options['isolation.level'] === 'read_uncommitted',
    allowAutoTopicCreation: false,
    sessionTimeout: options['session.timeout.ms'],
    heartbeatInterval: options['heartbeat.interval.ms'],
    maxWaitTimeInMs: options['fetch.max.wait.ms'],
    retry: { restartOnFailure: async () => false },
  });
  const handover = new EventEmitter();
  let offered: Delivery | undefined;
  let inHand: Delivery | undefined;
  let batch = { size: 0, delivered: 0 };
  let phase: 'polling' | 'stopping' | 'leaving' = 'polling';
  let isPaused = false;
  let wasFrozen = false;

  // Once a join has failed on a cut connection, KafkaJS has no member id, and fetches on without ever sending a heartbeat.
  const sessionMs = options['session.timeout.ms'] ?? KAFKAJS.consumer.defaults['session.timeout.ms'];
  let onlyFetchingSince: number | undefined;
  const showsLife = (): void => {
    onlyFetchingSince = undefined;
  };
  consumer.on(consumer.events.HEARTBEAT, showsLife);
  consumer.on(consumer.events.GROUP_JOIN, showsLife);
  consumer.on(consumer.events.FETCH_START, ({ timestamp }) => {
    // While the application has a record, no heartbeat is due.
    const isPolling = handover.listenerCount('changed') > 0;
    if (isPolling) onlyFetchingSince ??= timestamp;
    const isOutsider = isPolling && timestamp - (onlyFetchingSince ?? timestamp) > 2 * sessionMs;
    if (phase === 'leaving' || connections.isDead || isOutsider) throw endOfLoop();
  });
  // KafkaJS reports this once it has left its group, or tried to.
  consumer.on(consumer.events.CRASH, () =>
    phase === 'leaving' ? handover.emit('left') : connections.kill(),
  );
  consumer.on(consumer.events.START_BATCH_PROCESS, ({ payload }) => {
    batch = { size: payload.batchSize, delivered: 0 };
  });

  async function eachMessage(payload: EachMessagePayload): Promise<void> {
    if (phase === 'leaving') throw endOfLoop();
    // Its timers ran on while it was frozen. A time-out then can hide the refusal that a really frozen one would meet.
    if (wasFrozen) await payload.heartbeat();
    wasFrozen = false;
    const record = {
      ...contentOf(payload),
      isFirst: batch.delivered === 0,
      isLast: ++batch.delivered === batch.size,
    };
    return new Promise((done, fail) => {
      offered = { record, done, fail };
      handover.emit('changed');
    });
  }

  return {
    join: ({ paused, startAt }) =>
      connections.whileAlive(async () => {
        isPaused = paused;
        const removeListener = consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
          removeListener();
          if (isPaused) consumer.pause([{ topic }]);
          if (startAt && payload.memberAssignment[topic]?.includes(startAt.partition))
            consumer.seek({ topic, partition: startAt.partition, offset: String(startAt.offset) });
        });
        await consumer.connect();
        await consumer.subscribe({ topic, fromBeginning: options['auto.offset.reset'] === 'earliest' });
        const autoCommitInterval = options['auto.commit.interval.ms'];
        await consumer.run({ autoCommit: options['enable.auto.commit'], autoCommitInterval, eachMessage });
      }),
    resume: async () => {
      isPaused = false;
      consumer.resume([{ topic }]);
    },
    poll: () =>
      connections.whileAlive(async () => {
        // While it stops, the workers may still have to commit. The handler holds its place until they have.
        if (phase === 'polling') inHand?.done();
        while (phase === 'polling' && !offered) await once(handover, 'changed');
        if (phase !== 'polling') return undefined;
        [inHand, offered] = [offered, undefined];
        showsLife();
        return inHand?.record;
      }),
    stopPolling: () => {
      phase = 'stopping';
      handover.emit('changed');
    },
    // It fetches only once all before is handled.
    drained: async () => undefined,
    commit: (offsets) =>
      connections.whileAlive(() =>
        consumer.commitOffsets(
          offsets.map(({ partition, offset }) => ({ topic, partition, offset: String(offset) })),
        ),
      ),
    // It joins again only for the broker's own error. The one that its retries wrap around that would end it.
    goBack: async (refusal) => inHand?.fail(rootCauseOf(refusal)),
    whileFrozen: async (meanwhile) => {
      await connections.whileSilent(meanwhile);
      wasFrozen = true;
      showsLife();
    },
    leave: async () => {
      phase = 'leaving';
      const left = connections.whileAlive(() => once(handover, 'left'));
      inHand?.done();
      offered?.fail(endOfLoop());
      await left.catch(() => undefined);
    },
  };
}
