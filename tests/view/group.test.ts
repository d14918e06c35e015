import { describe, expect, test } from 'vitest';
import { Playhead } from '@/components/panels/playback/playhead';
import { Lag } from '@/lib/core/view/group/lag';
import { RunView } from '@/lib/core/view/run-view';
import { range } from '@/lib/range';
import { viewOf, watch } from './views';

const crash = (message, rest = {}) => ({ kind: 'crash-consumer', message, ...rest });
const LATE = { start: 'after-producer' };
const SPREAD = { topic: { partitions: 3 }, application: { keys: 0, messages: 18 } };
const POOL = { ...LATE, workers: 3, bookingMs: 200 };
const SLOW_FIRST = { kind: 'slow-booking', message: 1, ms: 5000 };
const TRANSACTIONS = {
  producer: { 'transactional.id': 'transfers' },
  application: { transactionSize: 2 },
};

const statesOf = ({ group }, partition = 0) => {
  const progress = group.partitions[partition];
  return progress.log.records.map(({ offset }) => group.stakes.stateOf(progress, offset));
};
const before = (events, type) =>
  viewOf(
    events.slice(
      0,
      events.findIndex((event) => event.type === type),
    ),
  );

describe.concurrent('what the picture says a death would cost is what the crash then costs', () => {
  test.for([
    ['commit after booking', { consumer: {}, faults: [crash(4)] }, [4], []],
    ['commit before booking', { consumer: { commit: 'before' }, faults: [crash(4)] }, [], [4]],
    ['commit after each poll', { consumer: { ...LATE, commit: 'batch' }, faults: [crash(3)] }, [1, 2, 3], []],
    [
      'a transaction',
      { consumer: { commit: 'transaction' }, faults: [crash(4, { when: 'before-commit' })] },
      [4],
      [],
    ],
    ['a commit that was stored', { consumer: {}, faults: [crash(4, { when: 'after-commit' })] }, [], []],
    ['auto-commit ahead of workers', 'consumer-worker-pool', [], [1, 5, 6, 7, 8, 9, 10]],
    ['workers that commit past a slow one', { consumer: POOL, faults: [SLOW_FIRST, crash(4)] }, [4], [1]],
    [
      'latest, with no commit yet',
      { application: { batchSize: 10 }, consumer: { 'auto.offset.reset': 'latest' }, faults: [crash(1)] },
      [],
      range(2, 10),
    ],
    [
      'markers and aborted records',
      {
        ...TRANSACTIONS,
        consumer: { ...LATE, commit: 'batch' },
        faults: [{ kind: 'abort-transaction', message: 3 }, crash(6)],
      },
      [1, 2, 5, 6],
      [],
    ],
    [
      'aborted records that are read all the same',
      {
        ...TRANSACTIONS,
        consumer: { ...LATE, commit: 'batch', 'isolation.level': 'read_uncommitted' },
        faults: [{ kind: 'abort-transaction', message: 3 }, crash(5)],
      },
      [1, 2, 3, 4, 5],
      [],
    ],
    ...['skip', 'dead-letter'].map((onError) => [
      `onError: ${onError}, and a second chance`,
      {
        consumer: { ...LATE, commit: 'batch', onError, attempts: 1 },
        faults: [{ kind: 'fail-booking', message: 2 }, crash(3)],
      },
      [1, 3],
      [],
    ]),
    [
      'a record of which a copy is still to come',
      { consumer: { ...LATE, commit: 'before' }, faults: [{ kind: 'lose-ack', message: 4 }, crash(4)] },
      [],
      [],
    ],
    [
      'one of three members',
      { ...SPREAD, consumer: { ...LATE, members: 3, commit: 'batch' }, faults: [crash(8)] },
      [2, 5, 8],
      [],
    ],
  ])('%s', async ([, scenario, wouldRepeat, wouldBeLost], { expect }) => {
    const { events, view } = await watch(scenario);
    const { group } = before(events, 'consumer-crashed');
    const dying = group.processOf(events.find(({ type }) => type === 'consumer-crashed'));
    expect(group.stakes.inAll(dying)).toEqual({ wouldRepeat, wouldBeLost });
    expect(view.verdict().ledger).toMatchObject({ duplicated: wouldRepeat, lost: wouldBeLost });
  });
});

test('and so it is for every way to commit, with and without workers, wherever the crash falls', async () => {
  const harms = new Set();
  for (const commit of ['before', 'after', 'batch', 'auto'])
    for (const workers of [1, 3])
      for (const reset of ['earliest', 'latest'])
        for (const message of [1, 11]) {
          const consumer = {
            commit,
            workers,
            bookingMs: 30,
            'auto.offset.reset': reset,
            'session.timeout.ms': 3000,
          };
          const application = { ...SPREAD.application, batchSize: 18 };
          const { events, view } = await watch({
            ...SPREAD,
            application,
            consumer,
            faults: [crash(message)],
          });
          const at = events.findIndex(({ type }) => type === 'consumer-crashed');
          // A commit that is on its way at the crash may still be stored, and is not counted on.
          const rejoined = events.findIndex(({ type }, index) => index > at && type === 'member-assigned');
          const landed = events.slice(at, rejoined).filter(({ type }) => type === 'group-offset');
          const { wouldRepeat, wouldBeLost } = viewOf([
            ...events.slice(0, at),
            ...landed,
          ]).group.stakes.inAll();
          expect(view.verdict().ledger, JSON.stringify([consumer, message])).toMatchObject({
            duplicated: wouldRepeat,
            lost: wouldBeLost,
          });
          harms.add([wouldRepeat.length > 0, wouldBeLost.length > 0].join());
        }
  expect(harms).toContain('true,false');
  expect(harms).toContain('false,true');
  expect(harms).toContain('true,true');
});

test('what is past saving is not at stake any more', async () => {
  const skipped = (await watch('consumer-poison-skip')).view;
  const setAside = (await watch('consumer-poison-dead-letter')).view;
  const latest = await watch('consumer-latest');
  expect(statesOf(skipped).slice(2, 5)).toEqual(['booked', 'skipped', 'booked']);
  expect(statesOf(setAside)[3]).toBe('deadLettered');
  expect(new Set(statesOf(before(latest.events, 'consumer-started')))).toEqual(new Set(['unread']));
  expect(new Set(statesOf(latest.view))).toEqual(new Set(['missed']));
  for (const { group } of [skipped, setAside, latest.view]) {
    expect(group.stakes.inAll()).toEqual({ wouldRepeat: [], wouldBeLost: [] });
    expect(group.lag.value).toBe(0);
  }
});

test('a frozen member owns its partition until another gets it, and then moves no position', async () => {
  const { events, view, until } = await watch('consumer-pause');
  const { spans } = view.group.members;
  const told = spans.get(1).map(({ standing, partitions }) => `${standing} ${partitions}`.trim());
  expect(told.slice(4, 9)).toEqual(['assigned 0', 'frozen 0', 'frozen', 'outside', 'joining']);
  const woken = events.findLastIndex(({ type }) => type === 'consumer-woke');
  const late = events.find(
    ({ type, consumer }, index) => index > woken && type === 'consumer-position' && consumer === 1,
  );
  expect(late.offset).toBeLessThan(10);
  expect(until((event) => event === late).group.partitions[0]).toMatchObject({
    owner: { member: 2 },
    position: 10,
  });
});

test('one member’s crash leaves the positions of the others, and the run’s end leaves the owners', async () => {
  const { view, until } = await watch({ ...SPREAD, consumer: { members: 3 }, faults: [crash(8)] });
  const crashed = until(({ type }) => type === 'consumer-crashed').group.partitions;
  expect(crashed.map(({ owner, position }) => `${owner.life} ${position !== undefined}`).sort()).toEqual([
    'crashed false',
    'running true',
    'running true',
  ]);
  expect(view.group.partitions.map(({ owner }) => owner.member).sort()).toEqual([1, 2, 3]);
  expect(view.group.history.incidents.filter(({ event }) => event.type === 'member-left')).toEqual([]);
});

test('Apache Kafka’s late word on an offset does not hold back a commit that the wire has shown', async () => {
  const { events } = await watch('consumer-commit-after');
  const [started, ...rest] = events.slice(
    0,
    events.findIndex(({ type }) => type === 'consumer-crashed'),
  );
  const view = new RunView({ ...started, environment: { ...started.environment, cluster: 'external' } });
  const offsets = rest.filter(({ type }) => type === 'group-offset');
  for (const event of rest) if (!offsets.includes(event)) view.add(event);
  view.add({ ...offsets[0], t: view.now });
  expect(view.group.stakes.inAll().wouldRepeat).toEqual([4]);
});

test('playback stops at what befalls a member, but not where they shut down at the end', async () => {
  const { view, events } = await watch('consumer-pause');
  const playhead = new Playhead(view);
  const stops = new Set();
  for (let at = playhead.after(1); at.count < events.length; at = playhead.step(at, 1, []))
    stops.add(events[at.count - 1].type);
  expect([...stops]).toEqual(
    expect.arrayContaining(['consumer-frozen', 'consumer-woke', 'member-assigned', 'commit-ended']),
  );
  expect(stops).not.toContain('member-left');
});

test('a thinned series of the lag keeps every peak', () => {
  const lag = new Lag();
  for (const index of range(1, 20_000)) lag.add({ index, t: index, value: index === 777 ? 90 : index % 2 });
  const series = lag.series('t', [0, 5000, 10_000, 20_000]);
  expect(series.length).toBeLessThan(8);
  expect(series).toContainEqual({ index: 777, t: 777, value: 90 });
  expect(series.at(-1).index).toBe(20_000);
});
