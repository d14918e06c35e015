import { describe, expect, test } from 'vitest';
import { columnOfMessage, logTable } from '@/lib/core/view/log-columns';
import { attemptOutcome, recordOutcome } from '@/lib/core/view/outcomes';
import { producerMemory } from '@/lib/core/view/producer-memory';
import { sequenceSeries } from '@/lib/core/view/sequence-series';
import { range } from '@/lib/range';
import { viewOf, watch } from './views';

const INPUT = { topic: 'input', partition: 0 };
const IDEMPOTENT = { 'enable.idempotence': true };

const outcomesOf = (view, message) =>
  view.requests.attemptsOf(message).map((attempt) => attemptOutcome(view, attempt));

/** A partition as the X-ray shows it; a plainly stored record is just its number. */
function cells(view, row = 0) {
  const columns = logTable(view).partitions[row];
  return range(0, columns.count - 1).map((index) => {
    const { gap, record } = columns.at(index);
    if (gap) return `${gap.message} ${gap.outcome}`;
    const outcome = recordOutcome(view, record);
    if (outcome === 'marker') return record.event.commit ? 'commit' : 'abort';
    return outcome === 'stored' ? record.message : `${record.message} ${outcome}`;
  });
}

describe('requests', () => {
  test('each attempt is tied to the record that it wrote', async () => {
    const { view } = await watch('retry-lose-ack');
    expect(outcomesOf(view, 3)).toEqual(['stored', 'duplicated']);
    expect(view.requests.attemptsOf(3).map(({ records }) => records[0].offset)).toEqual([2, 3]);
    expect(view.firstAnomaly()).toBe(3);
  });

  test('that holds when the log is reported late, as Apache Kafka does', async () => {
    const { events } = await watch({
      faults: [
        { kind: 'reject', message: 3, error: 'NOT_ENOUGH_REPLICAS' },
        { kind: 'lose-ack', message: 3 },
      ],
    });
    const late = (event) => ['batch', 'watermarks', 'settled'].includes(event.type);
    const view = viewOf([
      ...events.filter((event) => !late(event) && event.type !== 'replica'),
      ...events.filter(late),
    ]);
    expect(outcomesOf(view, 3)).toEqual(['refused', 'stored', 'duplicated']);
  });

  test('a cut connection and a timeout are told apart', async () => {
    const [cut, slow] = await Promise.all([watch('retry-lose-request'), watch('retry-slow-ack')]);
    const fate = ({ view }) => {
      const { closed, timedOut } = view.requests.attemptsOf(3)[0].trace;
      return { closed: Boolean(closed), timedOut: Boolean(timedOut) };
    };
    expect(fate(cut)).toEqual({ closed: true, timedOut: false });
    expect(fate(slow)).toEqual({ closed: false, timedOut: true });
    expect(outcomesOf(cut.view, 3)).toEqual(['lost', 'stored']);
  });
});

describe('the log', () => {
  test('a lost message stands where it is missing, and takes no offset', async () => {
    const { view } = await watch({
      producer: { acks: 0, retries: 0 },
      application: { messages: 5, intervalMs: 30 },
      faults: [{ kind: 'lose-request', message: 3 }],
    });
    expect(cells(view)).toEqual([1, 2, '3 lost', 4, 5]);
    expect(logTable(view).partitions[0].columnOf(2)).toBe(3);
    expect(columnOfMessage(view, logTable(view), 3)).toEqual({ row: 0, column: 2 });
  });

  test('a message that was never sent is put in no partition', async () => {
    const { view } = await watch({
      topic: { partitions: 3 },
      application: { keys: 5, source: 'memory' },
      faults: [{ kind: 'crash-producer', message: 3, when: 'before-send' }],
    });
    expect(logTable(view).unplaced).toEqual([3]);
  });

  test('a transaction is open until its marker, and each reader gets its own share', async () => {
    const { view, until } = await watch({
      producer: { 'transactional.id': 'transfers' },
      application: { messages: 4, transactionSize: 2 },
      faults: [{ kind: 'abort-transaction', message: 1 }],
    });
    expect(cells(until((event) => event.type === 'batch' && event.offset === 1))).toEqual([
      '1 open',
      '2 open',
    ]);
    expect(cells(view)).toEqual(['1 aborted', '2 aborted', 'abort', 3, 4, 'commit']);
    const log = view.logs.of(INPUT);
    const read = (isolation) =>
      log.records.filter((record) => log.isReadable(record, isolation)).map(({ message }) => message);
    expect(read('read_committed')).toEqual([3, 4]);
    expect(read('read_uncommitted')).toEqual([1, 2, 3, 4]);
  });

  test('the repeat of an aborted record is no duplicate', async () => {
    const { view } = await watch('transaction-crash-producer');
    expect(outcomesOf(view, 3)).toEqual(['aborted', 'stored']);
  });
});

describe('replicas', () => {
  test('the dead leader keeps the acknowledged record until it returns and cuts it off', async () => {
    const { view, until } = await watch('leader-acks1');
    const holders = (at, record) =>
      at.replicas
        .of(INPUT)
        .replicas.filter((replica) => replica.holds(record))
        .map(({ broker }) => broker);
    const before = until((event) => event.type === 'healing');
    expect(holders(before, before.logs.recordsOf('input', 4)[0])).toEqual([1]);
    expect(holders(before, before.logs.recordsOf('input', 5)[0])).not.toContain(1);

    const [lost] = view.logs.recordsOf('input', 4);
    expect(holders(view, lost)).toEqual([]);
    expect([...view.replicas.of(INPUT).replicas[0].cutOff]).toEqual([lost]);
    expect(holders(view, view.logs.recordsOf('input', 5)[0])).toEqual([1, 2, 3]);
    expect(view.downtime.ms('noLeader', view.now)).toBeGreaterThan(250);
  });

  test('records lost in one election stand together', async () => {
    const { view } = await watch('followers-unclean-election');
    expect(cells(view)).toEqual([1, 2, 3, '4 lost', '5 lost', '6 lost', 7, 8, 9, 10]);
  });

  test('a cut record that a retry replaced is neither lost nor a duplicate', async () => {
    const { view } = await watch('leader-acks-all');
    expect(cells(view).slice(2, 6)).toEqual([3, '4 cut', 4, 5]);
  });

  test('too few replicas stop writes with acks=all, and not with acks=1', async () => {
    const [all, one] = await Promise.all([watch('followers-refused'), watch('followers-acks1')]);
    expect(cells(all.view)).toEqual([1, 2, 3, '4 failed', '5 failed', '6 failed']);
    expect(all.view.downtime.ms('tooFewInSync', all.view.now)).toBeGreaterThan(800);
    expect(one.view.downtime.ms('tooFewInSync', one.view.now)).toBe(0);
  });
});

describe('the broker’s memory', () => {
  const sequences = (memory) =>
    memory.batches.map(({ batch, matchedBy }) => (matchedBy ? [batch.sequence] : batch.sequence));

  test('holds five batches, and shows the one that a retry matched', async () => {
    const { view } = await watch({ producer: IDEMPOTENT, faults: [{ kind: 'lose-ack', message: 3 }] });
    expect(sequences(producerMemory(view, 3))).toEqual([0, 1, [2]]);
    expect(sequences(producerMemory(view, null))).toEqual([5, 6, 7, 8, 9]);
  });

  test('begins anew with a new epoch', async () => {
    const { view } = await watch('transaction-crash-producer');
    expect(producerMemory(view, 2)).toMatchObject({ epoch: 2 });
    expect(sequences(producerMemory(view, 2))).toEqual([0, 1]);
  });

  test('does not exist without idempotence', async () => {
    expect(producerMemory((await watch('retry-lose-ack')).view, 3)).toBeNull();
  });
});

test.for(['followers-unclean-election', 'kafkajs-unawaited-sends', 'consumer-commit-before'])(
  'the kept verdict is the judge’s after every event of %s',
  async (name) => {
    const { events } = await watch(name);
    const view = viewOf(events.slice(0, 1));
    for (const event of events.slice(1)) {
      view.add(event);
      expect(view.verdict()).toEqual(view.judge.verdict());
    }
    expect(view.affectedMessages()).not.toEqual([]);
  },
);

test('the jump to the next anomaly takes a duplicated batch as one', async () => {
  const faults = [2, 8].map((message) => ({ kind: 'lose-ack', message }));
  const { view } = await watch({ application: { batchSize: 3 }, faults });
  expect([0, 1, 7].map((message) => view.anomalyAfter(message))).toEqual([1, 7, 1]);
});

test('the consumer’s balance counts a second booking, which is told from the first', async () => {
  const { view } = await watch('consumer-commit-after');
  const bookings = view.timeline.of(4).filter(({ type }) => type === 'booked');
  expect(bookings.map((event) => view.consumer.isExtraBooking(event))).toEqual([false, true]);
  expect(view.consumer.balanceEur).toBe(1100);
  expect(view.group.partitions[0].committed).toBe(10);
});

describe('the charts’ series', () => {
  test('switch between message numbers and sequences with the producer', async () => {
    const { view } = await watch({
      application: { messages: 6 },
      changes: [
        { message: 3, producer: IDEMPOTENT },
        { message: 6, producer: {} },
      ],
      faults: [{ kind: 'lose-ack', message: 4 }],
    });
    const { lines, marks } = sequenceSeries(view);
    expect(lines.map((line) => line.map(({ value }) => value))).toEqual([[1, 2], [0, 1, 1, 2], [6]]);
    expect(marks).toMatchObject([{ mark: 'deduplicated', message: 4, value: 1, repeated: true }]);
  });

  test('are thinned in a long run, but keep its anomalies', async () => {
    const { view } = await watch({
      application: { messages: 700 },
      faults: [111, 555].map((message) => ({ kind: 'lose-ack', message })),
    });
    const { lines, marks } = sequenceSeries(view);
    expect(lines.flat().length).toBeLessThanOrEqual(300);
    expect(lines[0].at(-1).value).toBe(700);
    expect(marks).toMatchObject([111, 555].map((message) => ({ mark: 'duplicated', message })));
    expect(view.totals.series('duplicated', view.now, 100).map(({ value }) => value)).toEqual([0, 1, 2, 2]);
  });
});
