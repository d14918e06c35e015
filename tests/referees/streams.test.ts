import { beforeAll, expect, test } from 'vitest';
import { GUARANTEES } from '@/lib/features/config/types';
import { describeWith } from '../support/needs';
import { disagreements, drawFiles, line, tally, withFixes } from './drawn-settings';
import { KAFKA_VERSION, runWithKafka } from './real-clients';

const CASES = 800;

/** A client's key counts bare and below each of its prefixes, so a file may have it several times. */
const below = (prefixes, key, ...values) => ['', ...prefixes].map((prefix) => line(prefix + key, ...values));
const producer = (...rest) => below(['producer.'], ...rest);
const consumer = (...rest) => below(['consumer.', 'main.consumer.', 'restore.consumer.'], ...rest);

const LINES = [
  line(
    'processing.guarantee',
    ['exactly_once_v2', 'exactly_once_v2', 'at_least_once'],
    ['exactly_once', 'exactly_once_beta', 'EXACTLY_ONCE_V2'],
    2,
  ),
  line('commit.interval.ms', ['0', '100', '10000', '10001', '30000'], ['-1', '1s']),
  ...producer('acks', ['all', '-1', '1', '0'], ['ALL', '2'], 5),
  ...producer('enable.idempotence', ['true', 'false'], ['yes'], 6),
  ...producer('retries', ['0', '3', '2147483647'], ['-1'], 8),
  ...producer('max.in.flight.requests.per.connection', ['1', '5', '6'], ['0'], 9),
  ...producer('transactional.id', ['transfers'], [], 30),
  ...producer('transaction.timeout.ms', ['50', '5000', '30000', '60000'], ['1m'], 5),
  ...producer('delivery.timeout.ms', ['30000', '30100', '300000'], [], 10),
  ...producer('request.timeout.ms', ['1000', '200000'], [], 10),
  ...producer('linger.ms', ['0', '500'], ['x'], 10),
  ...producer('batch.size', ['1000'], ['16k'], 8),
  ...consumer('isolation.level', ['read_committed', 'read_uncommitted'], ['READ_COMMITTED'], 6),
  ...consumer('enable.auto.commit', ['true', 'false'], [], 12),
  line('num.stream.threads', ['2'], ['two'], 4),
];

function askStreams(cases) {
  const input = cases.map(({ text }) => text.replaceAll('\n', ';')).join('\n');
  // With an id and no exactly-once, nothing begins a transaction, and every send throws.
  return runWithKafka('tests/referees/StreamsRules.java', input)
    .match(/(?<=^> ).*/gm)
    .map((real) => (real.includes(' idle ') ? 'refused' : real));
}

function answerOf({ producer: { guarantee, effective, consumer } }) {
  if (!effective) return guarantee;
  const { acks, idempotent, transactional, retries, inFlight, deliveryTimeoutMs, transactionTimeoutMs } =
    effective;
  const kind = transactional ? 'transactional' : 'plain';
  const reading = [consumer.isolation, consumer.commit.startsWith('auto')];
  return [
    acks,
    idempotent,
    kind,
    retries,
    inFlight,
    deliveryTimeoutMs,
    transactionTimeoutMs,
    ...reading,
  ].join(' ');
}

describeWith(['java', 'javac', 'mvn'], `the rules of Kafka Streams ${KAFKA_VERSION}`, () => {
  let drawn: ReturnType<typeof withFixes>;
  beforeAll(() => {
    drawn = withFixes(drawFiles(['application.id=pay', 'bootstrap.servers=127.0.0.1:1'], LINES, CASES), {});
  });

  test('accept and refuse what StreamsConfig does, and give its clients the same settings', () => {
    const { cases } = drawn;
    expect(disagreements(cases, cases.map(answerOf), askStreams(cases))).toEqual([]);
    const counts = tally(cases);
    console.info(`${cases.length} files agree with StreamsConfig.`, counts);
    expect(cases).toHaveLength(CASES);
    for (const guarantee of [...GUARANTEES, 'refused'])
      expect(counts[guarantee], guarantee).toBeGreaterThan(10);
    expect(Object.keys(counts)).toEqual(
      expect.arrayContaining([
        'badValue',
        'badOtherValue',
        'removedValue',
        'commitIntervalAboveTransaction',
        'transactionNeedsExactlyOnce',
        'idempotenceNeedsAcks',
        'tooManyInFlight',
        'deliveryTimeoutTooShort',
      ]),
    );
  });

  test('propose only fixes that it starts with, as promised', () => {
    const { fixes } = drawn;
    const real = askStreams(fixes);
    expect(disagreements(fixes, fixes.map(answerOf), real)).toEqual([]);
    expect(real).not.toContain('refused');
    expect(fixes.length).toBeGreaterThan(CASES / 2);
    console.info(`StreamsConfig accepts ${fixes.length} fixes.`);
  });
});
