import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { errorName } from '@/lib/core/kafka/errors';
import { DEFAULT_SCENARIO } from '@/lib/core/scenario/defaults';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { WireClient } from '@/server/wire/client';
import { AddPartitionsToTxn } from '@/server/wire/generated/add-partitions-to-txn';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { Fetch } from '@/server/wire/generated/fetch';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { InitProducerId } from '@/server/wire/generated/init-producer-id';
import { Produce } from '@/server/wire/generated/produce';
import {
  decodeBatchHeader,
  decodeMarker,
  decodeRecords,
  encodeBatch,
  splitBatches,
} from '@/server/wire/record-batch';

export function recordedAnswers(file) {
  const text = readFileSync(new URL(`../fixtures/answers/${file}`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Time passes only in `advance`. */
export function manualClock() {
  let now = Date.now();
  const timers = new Set();
  return {
    timers,
    now: () => now,
    after(ms, action) {
      const timer = { at: now + Math.max(0, ms), action };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    async advance(ms) {
      const end = now + ms;
      for (;;) {
        await new Promise(setImmediate);
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        now = next.at;
        next.action();
      }
      now = end;
    },
  };
}

export function sessionRequest(topic = {}) {
  return {
    runId: 'test',
    topic: { ...DEFAULT_SCENARIO.topic, ...topic },
    output: false,
    consumer: true,
    transactions: true,
    brokerFaults: true,
    signal: new AbortController().signal,
  };
}

export const outcome = (errorCode) => (errorCode ? errorName(errorCode) : 'ok');

/** A fresh cluster and raw requests to it. Its clock stands still unless `options` brings another. */
export async function openRig(topicSettings = {}, options = {}) {
  const clock = manualClock();
  const session = await embeddedCluster({ clock, ...options }).open(sessionRequest(topicSettings));
  onTestFinished(() => session.close());
  const { control } = session;
  const topic = session.names.input;
  const events = [];
  session.watch(
    ({ value }) => Number(value) || 0,
    (event) => events.push(event),
  );

  /** Each request has a connection of its own, so that one which waits blocks no other. */
  async function call(broker, api, version, body) {
    const client = new WireClient(await session.connect(broker));
    return client.call(api, version, body).finally(() => client.close());
  }
  const leader = async (partition = 0) => (await control.partition(partition)).leader;
  async function coordinator(keyType) {
    const stateOf = (id) => events.findLast((event) => event.type === 'broker' && event.broker === id)?.state;
    const running = session.brokers.find((id) => (stateOf(id) ?? 'running') === 'running');
    return (await call(running, FindCoordinator, 2, { key: 'any', keyType })).nodeId;
  }
  const toTransactions = async (api, version, body) => call(await coordinator(1), api, version, body);
  const toGroups = async (api, version, body) => call(await coordinator(0), api, version, body);

  async function init(transactionalId = null, transactionTimeoutMs = 30_000) {
    const body = { transactionalId, transactionTimeoutMs };
    let answer = await toTransactions(InitProducerId, 1, body);
    if (outcome(answer.errorCode) === 'CONCURRENT_TRANSACTIONS')
      answer = await toTransactions(InitProducerId, 1, body);
    return { transactionalId, ...answer };
  }

  function produceRequest(
    who,
    baseSequence,
    { count = 1, acks = -1, value = 'x', partition = 0, ...rest } = {},
  ) {
    const records =
      rest.records ??
      encodeBatch({
        ...who,
        baseSequence,
        transactional: Boolean(who.transactionalId),
        timestamp: rest.timestamp ?? clock.now(),
        records: Array(count).fill({ value: Buffer.from(String(value)) }),
      });
    const topics = [{ name: topic, partitions: [{ partition, records }] }];
    return { transactionalId: who.transactionalId, acks, timeoutMs: rest.timeoutMs ?? 30_000, topics };
  }

  async function produce(who, sequence, how = {}) {
    const answer = await call(
      how.to ?? (await leader(how.partition)),
      Produce,
      7,
      produceRequest(who, sequence, how),
    );
    const [{ errorCode, baseOffset }] = answer.topics[0].partitions;
    return errorCode ? errorName(errorCode) : `@${baseOffset}`;
  }

  async function fetch({
    from,
    partition = 0,
    fetchOffset = 0,
    maxBytes = 1 << 20,
    version = 11,
    ...rest
  } = {}) {
    const topics = [{ name: topic, partitions: [{ partition, fetchOffset, maxBytes }] }];
    return (await call(from ?? (await leader(partition)), Fetch, version, { ...rest, topics })).topics[0]
      .partitions[0];
  }

  return {
    session,
    control,
    clock,
    topic,
    events,
    call,
    leader,
    coordinator,
    toTransactions,
    toGroups,
    init,
    produceRequest,
    produce,
    fetch,
    send: (value, how) => produce({}, 0, { value, ...how }),
    async add(who, partitions = [0]) {
      const answer = await toTransactions(AddPartitionsToTxn, 1, {
        ...who,
        topics: [{ name: topic, partitions }],
      });
      return answer.topics[0].partitions.map(({ errorCode }) => outcome(errorCode)).join(' ');
    },
    end: async (who, commit) => outcome((await toTransactions(EndTxn, 1, { ...who, commit })).errorCode),
    async ends(partition = 0) {
      const { highWatermark, lastStableOffset, abortedTransactions } = await fetch({
        partition,
        isolationLevel: 1,
      });
      const aborted = abortedTransactions.map(({ firstOffset }) => firstOffset).join('+') || '-';
      return `hw ${highWatermark} lso ${lastStableOffset} aborted ${aborted}`;
    },
    /** The values and markers that a Fetch returns. */
    async read(how) {
      return splitBatches((await fetch(how)).records).flatMap((batch) => {
        if (decodeBatchHeader(batch).control) return decodeMarker(batch).commit ? 'commit' : 'abort';
        return decodeRecords(batch).map(({ value }) => String(value));
      });
    },
    /** For a write that is not answered at once. */
    async appended(end, partition = 0) {
      while ((await control.leaderEnd(partition)) < end) await new Promise(setImmediate);
    },
    async failOver(broker) {
      await control.kill(broker);
      await clock.advance(300);
    },
  };
}
