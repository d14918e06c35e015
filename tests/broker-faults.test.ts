import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { range } from '@/lib/range';
import { embeddedCluster } from '@/server/cluster/embedded/embedded-cluster';
import { CLEAN_LOG, play } from './support/run';

describe.concurrent('faults on brokers', () => {
  const stall = [{ kind: 'stall-replication', message: 3, ms: 600 }];
  const waitForAck = ({ of }) => of('answered')[2].t - of('fault-fired')[0].t;

  test('acks=all waits for a slow in-sync follower although min.insync.replicas is met', async () => {
    const run = await play({ faults: stall });
    expect(run.of('replication-held')[0].followers).toHaveLength(1);
    expect(waitForAck(run)).toBeGreaterThan(590);
    expect(run.verdict.log).toEqual(CLEAN_LOG);
  });

  test('overlapping sends keep their order while followers take their time to stop', async () => {
    const embedded = embeddedCluster();
    const open = async (request) => {
      const session = await embedded.open(request);
      const stop = session.control.stop.bind(session.control);
      // As on Apache Kafka, where that outlasts many turns of the application.
      session.control.stop = async (broker) => {
        for (const _ of range(1, 100)) await setImmediate();
        await stop(broker);
      };
      return session;
    };
    const { verdict } = await play(
      {
        producer: { acks: 1 },
        application: { awaitEachSend: false },
        faults: [{ kind: 'stop-followers', message: 3 }],
      },
      { cluster: { ...embedded, open }, clock: 'real' },
    );
    expect(verdict.log).toEqual(CLEAN_LOG);
  });

  test('acks=1 does not wait', async () => {
    const { events } = await play({ producer: { acks: 1 }, faults: [{ ...stall[0], ms: 3_600_000 }] });
    const lastAck = events.findLastIndex(({ type }) => type === 'delivered');
    expect(
      events.findIndex(({ type, followers }) => type === 'replication-held' && followers.length === 0),
    ).toBeGreaterThan(lastAck);
  });

  test('an acknowledged record is lost by truncation when the old leader returns', async () => {
    const { of, verdict } = await play({
      producer: { acks: 1, retries: 30 },
      faults: [{ kind: 'crash-leader', message: 4 }],
    });
    expect(of('replica').filter(({ cut }) => cut)).toMatchObject([{ broker: 1, end: 3 }]);
    expect(verdict.log).toEqual({ ...CLEAN_LOG, lost: [4] });
  });

  test('with acks=0 only what the dead leader held is lost', async () => {
    const { verdict } = await play({
      producer: { acks: 0 },
      application: { intervalMs: 100, messages: 6 },
      faults: [{ kind: 'crash-leader', message: 3 }],
    });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, lost: [3] });
  });

  test('with acks=0 and no pause, what was sent before the fault is still replicated', async () => {
    const { verdict } = await play({ producer: { acks: 0 }, faults: [{ kind: 'crash-leader', message: 3 }] });
    expect(verdict.log).toEqual({ ...CLEAN_LOG, lost: [3, 4, 5, 6, 7, 8, 9, 10] });
  });

  test('followers that stop for a while make acks=all wait, and lose nothing', async () => {
    const { of, verdict } = await play({
      producer: { retries: 30 },
      faults: [{ kind: 'stop-followers', message: 4, ms: 400 }],
    });
    expect(of('answered')[3].error).toBe('NOT_ENOUGH_REPLICAS');
    expect(verdict.log).toEqual(CLEAN_LOG);
  });

  test("a broker fault means the replicas of that message's partition", async () => {
    const { of } = await play({
      seed: 0,
      topic: { partitions: 3 },
      producer: { acks: 1 },
      application: { keys: 0, messages: 2 },
      faults: [{ kind: 'stop-followers', message: 2 }],
    });
    expect(
      of('broker')
        .filter(({ state }) => state === 'stopped')
        .map(({ broker }) => broker)
        .sort(),
    ).toEqual([1, 3]);
  });
});
