import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClusterState } from '@/server/cluster/embedded/cluster-state';
import { watchCluster } from '@/server/cluster/embedded/watch';
import { decodeRecords, encodeBatch } from '@/server/wire/record-batch';
import { seeded } from '../wire/samples';
import { manualClock } from './rig';

const broker = fc.constantFrom(1, 2, 3);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('write'), acks: fc.constantFrom(1, 'all') }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('start'), broker }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constantFrom('kill', 'stop'), broker }) },
  {
    weight: 2,
    arbitrary: fc.record({ kind: fc.constant('hold'), followers: fc.subarray([1, 2, 3], { minLength: 1 }) }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constant('release') }) },
  { weight: 3, arbitrary: fc.record({ kind: fc.constant('wait'), ms: fc.constantFrom(100, 300, 3000) }) },
);
const program = fc.array(step, { minLength: 10, maxLength: 60, size: 'max' });

const numbersIn = ({ log }) => log.entries.map(({ payload }) => Number(decodeRecords(payload)[0].value));

/** Runs the steps on one partition, heals the cluster, and says what was acknowledged and what is left. */
async function play(steps, rules, afterEachStep = () => {}) {
  const clock = manualClock();
  const cluster = new ClusterState(clock);
  const { controller, brokers } = cluster;
  const configs = new Map([
    ['min.insync.replicas', `${rules.minIsr}`],
    ['unclean.leader.election.enable', `${rules.uncleanElection}`],
  ]);
  controller.createTopic('t', [[1, 2, 3]], configs);
  const partition = controller.find('t', 0);
  const acknowledged = { 1: [], all: [] };
  const reported = [];
  watchCluster(
    cluster,
    { input: 't' },
    ({ value }) => Number(value),
    (event) => {
      if (event.type === 'truncated') reported.length = event.offset;
      if (event.type === 'batch') expect(event.offset).toBe(reported.push(...event.messages) - 1);
    },
  );

  function write(acks, number) {
    const leader = partition.serving;
    if (!leader || (acks === 'all' && !partition.isWritable)) return;
    const end = partition.appendBatch(
      leader,
      encodeBatch({ timestamp: 0, records: [{ value: Buffer.from(`${number}`) }] }),
      1,
    );
    const answer = acks === 1 ? Promise.resolve(0) : partition.acknowledged(leader, end, 5000);
    answer.then((errorCode) => errorCode === 0 && acknowledged[acks].push(number));
  }
  const releaseAll = () => [...brokers.holds].map((hold) => controller.release(hold));

  for (const [index, { kind, acks, followers, ms = 0, ...rest }] of steps.entries()) {
    if (kind === 'write') write(acks, index + 1);
    else if (kind === 'hold') controller.hold({ leader: partition.leadership.leader, followers });
    else if (kind === 'release') releaseAll();
    else if (kind !== 'wait') controller[kind](rest.broker);
    await clock.advance(ms);
    afterEachStep(partition);
  }
  await clock.advance(300);
  releaseAll();
  for (const id of [1, 2, 3]) await controller.start(id);
  const log = numbersIn(partition.serving);
  expect(partition.replicas.map(numbersIn)).toEqual([log, log, log]);
  expect([partition.leadership.isr.length, partition.serving.highWatermark]).toEqual([3, log.length]);
  expect(reported).toEqual(log);
  const missing = (numbers) => numbers.filter((number) => !log.includes(number)).length;
  return {
    acknowledged: acknowledged.all.length,
    lost: missing(acknowledged.all),
    lostWithAcks1: missing(acknowledged[1]),
  };
}

test('without unclean election, any two replicas agree below the lower of their high watermarks', async () => {
  const agree = ({ replicas }) => {
    for (const [index, one] of replicas.entries()) {
      const other = replicas.at(index - 1);
      const below = Math.min(one.highWatermark, other.highWatermark);
      expect(one.highWatermark).toBeLessThanOrEqual(one.log.end);
      expect(numbersIn(one).slice(0, below)).toEqual(numbersIn(other).slice(0, below));
    }
  };
  await fc.assert(
    fc.asyncProperty(program, fc.constantFrom(1, 2, 3), async (steps, minIsr) => {
      await play(steps, { minIsr, uncleanElection: false }, agree);
    }),
    seeded(300),
  );
});

test('with acks=all, min.insync.replicas=2 and no unclean election, nothing acknowledged is lost', async () => {
  const seen = { acknowledged: 0, lostWithAcks1: 0 };
  await fc.assert(
    fc.asyncProperty(program, async (steps) => {
      const { lost, acknowledged, lostWithAcks1 } = await play(steps, { minIsr: 2, uncleanElection: false });
      expect(lost).toBe(0);
      seen.acknowledged += acknowledged;
      seen.lostWithAcks1 += lostWithAcks1;
    }),
    seeded(500),
  );
  expect(seen.acknowledged).toBeGreaterThan(500);
  expect(seen.lostWithAcks1).toBeGreaterThan(20);
});

test('with unclean election the same programs do lose such writes, and the replicas still end up alike', async () => {
  let lost = 0;
  await fc.assert(
    fc.asyncProperty(program, async (steps) => {
      lost += (await play(steps, { minIsr: 1, uncleanElection: true })).lost;
    }),
    seeded(300),
  );
  expect(lost).toBeGreaterThan(0);
});
