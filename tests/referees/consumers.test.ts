import { expect, test } from 'vitest';
import { checkConfig } from '@/lib/features/config/check';
import { proposeConsumerFix } from '@/lib/features/config/consumer-fix';
import { describeWith } from '../support/needs';
import { disagreements, drawFiles, line } from './drawn-settings';
import { runWithKafka, runWithLibrdkafka } from './real-clients';

const CASES = 250;
const BYTES = 'org.apache.kafka.common.serialization.ByteArray';

const LINES = [
  line('enable.auto.commit', ['true', 'false', 'FALSE'], ['1', 'no', 'false # by hand'], 2),
  line('enable.auto.offset.store', ['true', 'false'], ['0']),
  line('isolation.level', ['read_committed', 'read_uncommitted'], ['READ_COMMITTED', 'committed']),
  line(
    'auto.offset.reset',
    ['earliest', 'latest'],
    ['smallest', 'end', 'none', 'error', 'Earliest', '"latest"'],
    2,
  ),
  line('auto.commit.interval.ms', ['0', '1000'], ['-1', '1s']),
  line('max.poll.interval.ms', ['10000', '45000', '600000'], ['0']),
  line('session.timeout.ms', ['3000', '10000', '60000'], ['10s']),
  line('heartbeat.interval.ms', ['1000', '10000'], ['x'], 4),
  line('group.protocol', ['classic', 'consumer'], ['CONSUMER', 'new'], 5),
];

const setting = ({ settings }, name) => settings.find((each) => each.name === name).value;

/** Each drawn file and each of its fixes gets the same answer from acklab as from the client. */
function expectAgreement(files, client, answerOf, ask, reasons) {
  const drawn = files.map((text) => ({ text, consumer: checkConfig(text, { client }).consumers[0] }));
  const fixes = files
    .flatMap((text) => proposeConsumerFix(text, { client }, 0) ?? [])
    .map(({ files: [{ after }], consumer }) => ({ text: after, consumer }));
  const cases = [...drawn, ...fixes];
  const ours = cases.map(({ consumer }) => (consumer.reason ? answerOf(consumer) : consumer.guarantee));
  expect(disagreements(cases, ours, ask(cases.map(({ text }) => text)))).toEqual([]);
  const met = drawn.flatMap(
    ({ consumer: { reason, refusals } }) => reason ?? refusals.map(({ code }) => code),
  );
  expect(met).toEqual(
    expect.arrayContaining([...reasons, 'manualCommit', 'badValue', 'notWithConsumerProtocol']),
  );
  expect(fixes.length).toBeGreaterThan(CASES / 10);
  console.info(`${client} agrees on ${drawn.length} consumers and ${fixes.length} fixes.`);
}

describeWith(['java', 'javac', 'mvn'], 'the Java consumer', () => {
  test('starts with what acklab says, and with each fix', () => {
    const head = ['bootstrap.servers=127.0.0.1:1', 'group.id=a', `key.deserializer=${BYTES}Deserializer`];
    const own = [line('max.poll.records', ['1', '50'], ['0'])];
    expectAgreement(
      drawFiles([...head, `value.deserializer=${BYTES}Deserializer`], [...LINES, ...own], CASES),
      'java',
      (consumer) =>
        [
          consumer.commit === 'auto',
          consumer.isolation,
          setting(consumer, 'auto.offset.reset'),
          Math.floor(consumer.recordTime.ms),
        ].join(' '),
      (texts) =>
        runWithKafka(
          'tests/referees/JavaConsumer.java',
          texts.map((text) => text.replaceAll('\n', ';')).join('\n'),
        ).match(/(?<=^> ).*/gm),
      ['commitsInPoll', 'heartbeatTooSlow'],
    );
  });
});

describeWith(['python3 with venv'], 'librdkafka’s consumer', () => {
  test('starts with what acklab says, and with each fix', () => {
    const own = [
      line(['fetch.max.wait.ms', 'fetch.wait.max.ms'], ['100'], [], 10),
      line('auto.commit.enable', ['false'], [], 10),
    ];
    const answerOf = (real) => {
      const isEarly = real['enable.auto.commit'] === 'true' && real['enable.auto.offset.store'] === 'true';
      const reset =
        { smallest: 'earliest', largest: 'latest' }[real['auto.offset.reset']] ?? real['auto.offset.reset'];
      return [isEarly, real['isolation.level'], reset, real['max.poll.interval.ms']].join(' ');
    };
    expectAgreement(
      // The address is empty, so the client has nothing to connect to.
      drawFiles(['bootstrap.servers=', 'group.id=a'], [...LINES, ...own], CASES),
      'librdkafka',
      (consumer) =>
        [
          consumer.guarantee === 'can-lose',
          consumer.isolation,
          setting(consumer, 'auto.offset.reset'),
          consumer.recordTime.ms,
        ].join(' '),
      (texts) => {
        const pairs = texts.map((text) =>
          text
            .split('\n')
            .filter(Boolean)
            .map((each) => each.split(/=(.*)/s, 2)),
        );
        return JSON.parse(runWithLibrdkafka('consume', JSON.stringify(pairs))).map((real) =>
          real.refused ? 'refused' : answerOf(real),
        );
      },
      ['storesOnDelivery', 'manualStore', 'pollIntervalBelowSession', 'unknownProperty'],
    );
  });
});
