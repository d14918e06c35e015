import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { KafkaProxy } from '@/server/proxy/proxy';
import { WireClient } from '@/server/wire/client';
import { ApiVersions } from '@/server/wire/generated/api-versions';
import { DescribeCluster } from '@/server/wire/generated/describe-cluster';
import { DescribeConfigs } from '@/server/wire/generated/describe-configs';
import { DescribeQuorum } from '@/server/wire/generated/describe-quorum';
import { EndTxn } from '@/server/wire/generated/end-txn';
import { Fetch } from '@/server/wire/generated/fetch';
import { FindCoordinator } from '@/server/wire/generated/find-coordinator';
import { Metadata } from '@/server/wire/generated/metadata';
import { Produce } from '@/server/wire/generated/produce';
import { TxnOffsetCommit } from '@/server/wire/generated/txn-offset-commit';
import { encodeBatch } from '@/server/wire/record-batch';
import { rawAt, trial } from '../support/own-client';
import { CLEAN_LOG } from '../support/run';

const latest = (client, api, body) => client.call(api, api.versions[1], body);

function write(topicId, value) {
  const records = encodeBatch({ timestamp: Date.now(), records: [{ value: Buffer.from(value) }] });
  return { acks: -1, timeoutMs: 10_000, topics: [{ topicId, partitions: [{ records }] }] };
}

/** Every port that an answer names, as a number or within an address. */
const portsIn = (answer) =>
  [...JSON.stringify(answer).matchAll(/(?:"port":|127\.0\.0\.1:)(\d+)/g)].map(([, port]) => Number(port));

/** Runs `ask` with a connection to each broker through the proxy, and with one past it. */
function behindProxy(cluster, name, ask, written = {}) {
  const sessions = [];
  const open = async (request) => {
    sessions.push(await cluster.open(request));
    return sessions[0];
  };
  const client = async (port) => {
    const entrance = await rawAt(port);
    const { brokers, topics } = await latest(entrance, Metadata, { topics: [{ name }] });
    const ports = brokers.toSorted((a, b) => a.nodeId - b.nodeId).map((broker) => broker.port);
    const proxied = await Promise.all(ports.map((one) => rawAt(one)));
    const direct = await Promise.all(
      [1, 2, 3].map(async (id) => new WireClient(await sessions[0].connect(id))),
    );
    await ask({ session: sessions[0], proxied, direct, ports, topicId: topics[0].topicId }).finally(() => {
      for (const one of [entrance, ...proxied, ...direct]) one.close();
    });
  };
  // With one replica, the other brokers send a client on to the leader.
  const topic = { 'replication.factor': 1, 'min.insync.replicas': 1 };
  return trial(client, { topic, ...written }, { on: { ...cluster, open } });
}

export function testAddressesOn(cluster) {
  test('the proxy offers every version and feature that the broker does', () =>
    behindProxy(cluster(), 'versions', async ({ proxied, direct }) => {
      const hello = { clientSoftwareName: 'test', clientSoftwareVersion: '1' };
      const [offered, served] = await Promise.all(
        [proxied, direct].map(([one]) => latest(one, ApiVersions, hello)),
      );
      expect(offered.apiKeys).toEqual(served.apiKeys);
      expect(offered.finalizedFeatures).toContainEqual(
        expect.objectContaining({ name: 'transaction.version' }),
      );
    }));

  test('with transactionVersion 1 it hides transaction protocol 2, and nothing else', () =>
    behindProxy(cluster(), 'classic', async ({ session, direct }) => {
      const connect = (broker) => session.connect(broker);
      const proxy = await KafkaProxy.start([1], { participant: 'producer', connect, transactionVersion: 1 });
      onTestFinished(() => proxy.close());
      const hello = { clientSoftwareName: 'test', clientSoftwareVersion: '1' };
      const offered = await latest(await rawAt(proxy.ports[0]), ApiVersions, hello);
      const served = await latest(direct[0], ApiVersions, hello);
      const hidden = (list) =>
        served[list].filter((one) => !offered[list].some((kept) => isDeepStrictEqual(kept, one)));
      expect(hidden('finalizedFeatures')).toMatchObject([
        { name: 'transaction.version', maxVersionLevel: 2 },
      ]);
      expect(hidden('supportedFeatures')).toMatchObject([{ name: 'transaction.version' }]);
      const lowered = hidden('apiKeys').map(({ apiKey }) =>
        offered.apiKeys.find((one) => one.apiKey === apiKey),
      );
      expect(lowered.map(({ apiKey, maxVersion }) => [apiKey, maxVersion])).toEqual([
        [Produce.key, 11],
        [EndTxn.key, 4],
        [TxnOffsetCommit.key, 4],
      ]);
    }));

  test('__consumer_offsets is an internal topic, to which no client can write', () =>
    behindProxy(cluster(), '__consumer_offsets', async ({ direct, topicId }) => {
      const { topics } = await latest(direct[0], Metadata, { topics: [{ topicId }] });
      expect(topics).toMatchObject([{ isInternal: true, partitions: [{ replicas: [3, 1, 2] }] }]);
      const answer = await latest(direct[2], Produce, write(topicId, 'an offset'));
      expect(answer.topics[0].partitions[0].errorCode).toBe(ERROR_CODES.INVALID_TOPIC_EXCEPTION);
    }));

  test("no answer gives away a broker's address", () =>
    behindProxy(cluster(), 'moved', async ({ proxied, direct, ports, topicId }) => {
      const questions = [
        [Metadata, { topics: [] }],
        [DescribeCluster, {}],
        [FindCoordinator, { coordinatorKeys: ['a', 'b'] }],
        [Produce, write(topicId, 'to a follower')],
        [Fetch, { topics: [{ topicId, partitions: [{ maxBytes: 1 }] }] }],
        [DescribeConfigs, { resources: [{ type: 4, name: '2' }], includeSynonyms: true }],
        [DescribeQuorum, { topics: [{ name: '__cluster_metadata', partitions: [{}] }] }],
      ].slice(0, cluster().kind === 'embedded' ? 5 : undefined);
      for (const [api, body] of questions) {
        const own = portsIn(await latest(direct[1], api, body));
        const given = portsIn(await latest(proxied[1], api, body));
        expect(own.length, api.name).toBeGreaterThan(0);
        expect(
          given.filter((port) => !ports.includes(port)),
          api.name,
        ).toEqual([]);
        if (api !== DescribeConfigs && api !== DescribeQuorum)
          expect(given.length, api.name).toBe(own.length);
      }
    }));

  test('a write that names its topic by id is judged, and one with an unknown id is refused', async () => {
    const errors = [];
    const send = async ({ proxied: [leader], topicId }) => {
      for (const id of [topicId, topicId, 'unknownunknownunknownA', topicId]) {
        const { topics } = await latest(leader, Produce, write(id, `record ${errors.length}`));
        errors.push([topics[0].topicId === id, topics[0].partitions[0].errorCode]);
      }
    };
    const faults = [{ kind: 'reject', message: 2, error: 'MESSAGE_TOO_LARGE' }];
    const { log, sent } = await behindProxy(cluster(), 'by-id', send, { faults });
    expect(errors).toEqual([0, 10, 100, 0].map((errorCode) => [true, errorCode]));
    expect([log, sent]).toEqual([{ ...CLEAN_LOG, failed: [2] }, 3]);
  });
}
