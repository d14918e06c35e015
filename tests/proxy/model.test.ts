import fc from 'fast-check';
import pLimit from 'p-limit';
import { expect, test } from 'vitest';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { behindProxy, producerAt } from '../support/own-client';

// Each send carries its number in a header. The model reads that; the proxy is not told that it is an id, unless `withId`.
const pick = fc.constantFrom;
const SEED = Number(process.env.ACKLAB_SEED ?? 16);
const PROGRAMS = 120 * Number(process.env.ACKLAB_FUZZ ?? 1);
const TIMEOUT_MS = 700;

const program = fc.record({
  guarantee: pick('acks0', 'acks1', 'all', 'all', 'idempotent', 'idempotent', 'transactional'),
  retries: pick(8, 8, 8, 1, 0),
  producers: pick(1, 1, 1, 2),
  overlap: pick(false, false, true),
  sameTimestamp: fc.boolean(),
  withId: pick(false, false, false, false, true),
  /** The payloads of each send; `own` stands for one that no other record has. */
  sends: pick(['own'], ['x'], ['x', 'y'], ['x', 'own', 'own'], ['x', 'y', 'own']).chain((payloads) =>
    fc.array(fc.array(pick(...payloads), { minLength: 1, maxLength: 2 }), { minLength: 2, maxLength: 5 }),
  ),
  faults: fc.array(
    fc
      .tuple(
        pick(
          { kind: 'lose-request' },
          { kind: 'lose-request', times: 2 },
          { kind: 'lose-ack' },
          { kind: 'lose-ack', times: 2 },
          { kind: 'delay-ack', ms: 1.5 * TIMEOUT_MS },
          { kind: 'delay-request', ms: 1.5 * TIMEOUT_MS },
          { kind: 'delay-request', ms: 200 },
          { kind: 'reject', error: 'NOT_LEADER_OR_FOLLOWER' },
          { kind: 'reject', error: 'MESSAGE_TOO_LARGE' },
          { kind: 'fail-after-write', error: 'NOT_ENOUGH_REPLICAS_AFTER_APPEND' },
          { kind: 'outage', ms: 100 },
          { kind: 'crash-leader' },
          { kind: 'crash-leader' },
          { kind: 'crash-leader', when: 'before-ack' },
        ),
        fc.integer({ min: 1, max: 4 }),
      )
      .map(([action, message]) => ({ ...action, message })),
    { maxLength: 2 },
  ),
});

const tagOf = ({ headers }) => Number(headers.find(({ key }) => key === 'send').value);

/** Notes the number in each stored record, by offset. */
function tapped(tagsAt) {
  const cluster = embeddedCluster();
  const open = async (request) => {
    const session = await cluster.open(request);
    const adopt = session.adopt.bind(session);
    const tap =
      (log) =>
      (records, ...rest) => {
        const messages = log.read(records, ...rest);
        tagsAt.push(records.map(tagOf));
        return messages;
      };
    session.adopt = (topic, log, create) => adopt(topic, { ...log, read: tap(log) }, create);
    return session;
  };
  return { ...cluster, open };
}

async function perform({ guarantee, retries, overlap, sameTimestamp }, number, sends, port) {
  const idempotent = guarantee === 'idempotent' || guarantee === 'transactional';
  const options = {
    idempotent,
    transactionalId: guarantee === 'transactional' ? `t${number}` : undefined,
    retry: { retries: idempotent ? Math.max(1, retries) : retries, initialRetryTime: 20, factor: 0 },
    client: { requestTimeout: TIMEOUT_MS, retry: { retries: 8, initialRetryTime: 20 } },
  };
  const producer = await producerAt(port, options);
  await producer.send({ topic: 'a', messages: [] });
  const deliver = async (records) => {
    const messages = records.map(({ tag, value }) => ({
      value,
      headers: { send: String(tag) },
      timestamp: sameTimestamp ? '1000' : undefined,
    }));
    const send = { topic: 'a', messages, acks: { acks0: 0, acks1: 1 }[guarantee] };
    if (guarantee !== 'transactional') return producer.send(send);
    const transaction = await producer.transaction();
    await transaction.send(send).catch((error) => transaction.abort().then(() => Promise.reject(error)));
    await transaction.commit();
  };
  const tell = (records) =>
    deliver(records)
      .then(
        () => 'success',
        () => 'error',
      )
      .then((told) => records.map((record) => Object.assign(record, { told, producer: number })));
  if (overlap && guarantee !== 'transactional') await Promise.all(sends.map(tell));
  else for (const records of sends) await tell(records);
  await producer.disconnect();
}

/** The numbers that a read_committed reader gets, in order. */
function readable(events, tagsAt) {
  let log = [];
  for (const event of events) {
    if (event.type === 'batch') log.push({ ...event, tags: tagsAt.shift() });
    if (event.type === 'marker') log.push(event);
    if (event.type === 'truncated') log = log.filter(({ offset }) => offset < event.offset);
  }
  const endOf = (batch) =>
    log.find(
      ({ type, offset, producerId }) =>
        type === 'marker' && offset > batch.offset && producerId === batch.producerId,
    );
  return log.flatMap((entry) =>
    entry.tags && (!entry.transactional || endOf(entry).commit) ? entry.tags : [],
  );
}

async function compare(drawn) {
  let tags = 0;
  const sends = drawn.sends.map((payloads) =>
    payloads.map((payload) => ({ tag: ++tags, value: payload === 'own' ? `own ${tags}` : payload })),
  );
  const tagsAt = [];
  const onWire = [];
  const client = async (port, _stop, { traffic }) => {
    const identify = traffic.identify.bind(traffic);
    traffic.identify = (batch, sender) => {
      onWire.push(...batch.records.map(tagOf));
      return identify(batch, sender);
    };
    const shares = [0, 1]
      .slice(0, drawn.producers)
      .map((own) => sends.filter((_, at) => at % drawn.producers === own));
    await Promise.allSettled(shares.map((share, number) => perform(drawn, number, share, port)));
  };
  const identity = drawn.withId ? { header: 'send' } : {};
  const run = await behindProxy(
    client,
    { faults: drawn.faults },
    { on: tapped(tagsAt), identity, keepPayloads: true },
  );

  const log = readable(run.events, tagsAt);
  const seen = sends.flat().filter(({ tag }) => onWire.includes(tag));
  const copies = ({ tag }) => log.filter((stored) => stored === tag).length;
  const isOvertaken = ({ tag, producer }) =>
    seen.some(
      (other) =>
        other.producer === producer &&
        onWire.indexOf(other.tag) > onWire.indexOf(tag) &&
        log.slice(0, Math.max(0, log.indexOf(tag))).includes(other.tag),
    );
  const valuesOf = (records) => records.map(({ value }) => value).sort();
  const judged = (list) =>
    valuesOf(run.log[list].map((message) => run.own.traffic.numbers.payloads.get(message)));
  const truth = {
    sent: seen.length,
    lost: valuesOf(seen.filter((record) => record.told === 'success' && copies(record) === 0)),
    duplicated: valuesOf(seen.filter((record) => copies(record) > 1)),
  };
  const overtaken = valuesOf(seen.filter(isOvertaken));
  const verdict = { sent: run.sent, lost: judged('lost'), duplicated: judged('duplicated') };
  const hasTwin = (record) => seen.some((other) => other !== record && other.value === record.value);
  // One send was tried again or given up, and another is equal: by the published rule, the two can be one message.
  const isAmbiguous =
    !drawn.withId &&
    seen.some(
      (record) =>
        hasTwin(record) && (record.told === 'error' || onWire.filter((tag) => tag === record.tag).length > 1),
    );
  return {
    drawn,
    run,
    truth,
    verdict,
    overtaken,
    reordered: judged('reordered'),
    isAmbiguous,
    hasTwins: seen.some(hasTwin),
  };
}

test(
  'drawn programs get no false anomaly and no missed loss, unless the run says that it cannot tell',
  async () => {
    const inTurn = pLimit(6);
    const programs = fc.sample(program, { seed: SEED, numRuns: PROGRAMS, unbiased: true });
    const cases = await Promise.all(programs.map((drawn) => inTurn(() => compare(drawn))));

    const counts = {
      exact: 0,
      exactWithTwins: 0,
      lossesAmongTwins: 0,
      duplicates: 0,
      undecided: 0,
      assumed: 0,
    };
    for (const { drawn, run, truth, verdict, overtaken, reordered, isAmbiguous, hasTwins } of cases) {
      const about = JSON.stringify({ drawn, codes: run.codes, notTested: run.notTested });
      const agrees =
        JSON.stringify(verdict) === JSON.stringify(truth) &&
        reordered.every((value) => overtaken.includes(value));
      if (run.codes.includes('retry-or-new-record')) {
        counts.undecided++;
        expect.soft(drawn.withId, about).toBe(false);
      } else if (!agrees && isAmbiguous) {
        counts.assumed++;
        expect
          .soft(
            run.notTested.filter((code) => code === 'retry' || code === 'identity'),
            about,
          )
          .not.toEqual([]);
      } else {
        expect.soft(verdict, about).toEqual(truth);
        expect.soft(overtaken, about).toEqual(expect.arrayContaining(reordered));
        counts.exact++;
        counts.exactWithTwins += Number(hasTwins && !drawn.withId);
        counts.lossesAmongTwins += Number(hasTwins && !drawn.withId && truth.lost.length > 0);
        counts.duplicates += Number(truth.duplicated.length > 0);
      }
    }
    if (process.env.ACKLAB_FUZZ) console.log(counts);
    // A proxy that always pleaded doubt, or a draw without anomalies, must not pass.
    expect(counts.exact).toBeGreaterThan(0.7 * PROGRAMS);
    expect(counts.assumed).toBeLessThan(0.05 * PROGRAMS);
    expect(Math.min(counts.exactWithTwins / 10, counts.lossesAmongTwins, counts.duplicates)).toBeGreaterThan(
      1,
    );
  },
  60_000 + 2000 * PROGRAMS,
);
