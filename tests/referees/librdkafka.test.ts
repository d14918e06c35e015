import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { KEY_LISTS } from '@/lib/features/config/clients/keys';
import { GUARANTEES } from '@/lib/features/config/types';
import { describeWith } from '../support/needs';
import { disagreements, drawFiles, line, tally, withFixes } from './drawn-settings';
import { runWithLibrdkafka } from './real-clients';

const CASES = 1500;
const MAX = '2147483647';

/** Any number or switch, at and past its bounds. Nothing that could open a connection, load a file or raise a signal. */
const OTHER_KEYS = Object.entries(KEY_LISTS.librdkafka.keys)
  .filter(
    ([key, [, type]]) =>
      /^(integer|boolean|enum value)$/.test(type) &&
      !/sasl|ssl|security|internal|enabled_events|^log|acks|offset\.store\.method/.test(key),
  )
  .map(([key, [, type, range]]) => {
    if (type !== 'integer') return line(key, range.split(', '), ['yes'], 1);
    const [min, max] = range.split(' .. ').map(Number);
    return line(key, [min, max], [min - 1, max + 1, 'x'], 1);
  });

const LINES = [
  line(
    ['acks', 'request.required.acks', 'topic.request.required.acks'],
    ['all', '-1', '1', '0'],
    ['ALL', '2', 'Leader', '1 # why', '"1"', ''],
    2,
  ),
  line('enable.idempotence', ['true', 'true', 'false'], ['T', '1', '0', 'yes', 'True']),
  line(
    ['retries', 'message.send.max.retries'],
    ['0', '1', '5', MAX],
    ['-1', '2147483648', '010', '0x10', '1.5', '20_000'],
  ),
  line(
    ['max.in.flight', 'max.in.flight.requests.per.connection'],
    ['1', '5', '6', '100'],
    ['0', '1000001'],
    4,
  ),
  line('transactional.id', ['transfers'], [''], 4),
  line('transaction.timeout.ms', ['1000', '10000', '60000', '900000'], ['999', MAX], 4),
  line(
    ['message.timeout.ms', 'delivery.timeout.ms'],
    ['0', '5', '10000', '60000', '60001', '300000'],
    ['-1', MAX],
  ),
  line(
    ['linger.ms', 'queue.buffering.max.ms'],
    ['0', '5', '0.5', '100', '10000', '70000'],
    ['900001', '1e3', 'x'],
    4,
  ),
  line('socket.timeout.ms', ['1000', '10100', '10101', '60000', '120000'], ['9'], 5),
  line('request.timeout.ms', ['1000', '30000'], ['0', '900001'], 8),
  line('enable.gapless.guarantee', ['true', 'false'], [], 10),
  line('queue.buffering.backpressure.threshold', ['1', '10'], [], 10),
  line('queuing.strategy', ['fifo', 'lifo', 'LIFO'], [], 10),
  line('reconnect.backoff.ms', ['50', '20000'], [], 12),
  line('reconnect.backoff.max.ms', ['60', '30000'], [], 12),
  line(
    ['sticky.partitioning.linger.ms', 'api.version.request.timeout.ms', 'retry.backoff.ms'],
    ['10', '5000'],
    [],
    5,
  ),
  line(
    ['enable.idempotency', 'buffer.memory', 'max.block.ms', 'min.insync.replicas', 'topic.retries'],
    ['1'],
    [],
    25,
  ),
  fc.oneof(fc.constant([]), fc.oneof(...OTHER_KEYS)),
];

function askLibrdkafka(cases) {
  const pairs = cases.map(({ text }) => text.split('\n').map((each) => each.split(/=(.*)/s, 2)));
  return JSON.parse(runWithLibrdkafka('start', JSON.stringify(pairs))).map((real) =>
    // The client starts with more than one ack, and no broker takes its requests.
    real.refused || real.acks > 1 ? 'refused' : Object.values(real).join(' '),
  );
}

function answerOf({ producer: { guarantee, effective, settings } }) {
  if (!effective) return guarantee;
  const { acks, idempotent, transactional, retries, inFlight, deliveryTimeoutMs } = effective;
  const id = transactional ? settings.find(({ name }) => name === 'transactional.id').value : '';
  return [acks === 'all' ? -1 : acks, idempotent, id, retries, inFlight, deliveryTimeoutMs ?? 0].join(' ');
}

describeWith(['python3 with venv'], `the rules of librdkafka ${KEY_LISTS.librdkafka.version}`, () => {
  let drawn: ReturnType<typeof withFixes>;
  beforeAll(() => {
    // The address is empty, so the client has nothing to connect to.
    drawn = withFixes(drawFiles(['bootstrap.servers=', 'batch.num.messages=100'], LINES, CASES), {
      client: 'librdkafka',
    });
  });

  test('accept and refuse what it does, and run with the same settings', () => {
    const { cases } = drawn;
    expect(disagreements(cases, cases.map(answerOf), askLibrdkafka(cases))).toEqual([]);
    const counts = tally(cases);
    console.info(`${cases.length} files agree with librdkafka.`, counts);
    expect(cases).toHaveLength(CASES);
    for (const guarantee of [...GUARANTEES, 'refused'])
      expect(counts[guarantee], guarantee).toBeGreaterThan(20);
    expect(Object.keys(counts)).toEqual(
      expect.arrayContaining([
        'badValue',
        'badOtherValue',
        'unknownProperty',
        'transactionNeedsIdempotence',
        'tooManyInFlight',
        'idempotenceNeedsRetries',
        'idempotenceNeedsAcks',
        'idempotenceNeedsValue',
        'needsIdempotence',
        'socketTimeoutAboveTransaction',
        'deliveryTimeoutAboveTransaction',
        'deliveryTimeoutBelowLinger',
        'backoffCapTooLow',
      ]),
    );
  });

  test('propose only fixes that it starts with, as promised', () => {
    const { fixes } = drawn;
    const real = askLibrdkafka(fixes);
    expect(disagreements(fixes, fixes.map(answerOf), real)).toEqual([]);
    expect(real).not.toContain('refused');
    expect(fixes.length).toBeGreaterThan(CASES / 2);
    console.info(`librdkafka accepts ${fixes.length} fixes.`);
  });
});
